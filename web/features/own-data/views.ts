// The side file of the views that only a user's own table or formula has.
import { addFeature } from "../../ui/features.ts";
import styles from "./styles.css";

export { typingDialog } from "../formula/data-dialog.ts";
export { formulaSection } from "../formula/layer.ts";
export { importanceChart } from "../outcomes/importance.ts";
export { predictDialog } from "../predict/dialog.ts";

addFeature({ styles });
