import { addFeature } from "../../ui/features.ts";
import styles from "./data-controls.css";
import { pictureQuestions } from "./state.ts";

addFeature({ styles, questions: pictureQuestions });
