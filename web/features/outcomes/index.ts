import { addFeature } from "../../ui/features.ts";
import { outcomesSide, showsImportance } from "./state.ts";
import styles from "./styles.css";

addFeature({
  styles,
  questions(state, plane) {
    const side = outcomesSide(state, plane);
    return { outcomes: side && [{ side }], importance: showsImportance(state) ? [{}] : undefined };
  },
});
