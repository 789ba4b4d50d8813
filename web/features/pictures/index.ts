import { addFeature } from "../../ui/features.ts";
import styles from "./data-and-diagram.css";
import { pictureQuestions } from "./state.ts";

addFeature({ styles, questions: pictureQuestions });
