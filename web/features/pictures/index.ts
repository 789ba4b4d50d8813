import { addFeature } from "../../ui/features.ts";
import { pictureQuestions } from "./state.ts";
import styles from "./styles.css";

addFeature({ styles, questions: pictureQuestions });
