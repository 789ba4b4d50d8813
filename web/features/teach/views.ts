// The side file for teachers.
import { addFeature } from "../../ui/features.ts";
import { followDraft } from "./make/checks.ts";
import styles from "./styles.css";

export { makerView } from "./make/view.ts";
export { gradebookView } from "./mark/view.ts";

addFeature({ styles, follow: followDraft });
