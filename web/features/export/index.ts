import { addFeature } from "../../ui/features.ts";
import { panel } from "../../ui/part.ts";
import { exportMenu } from "./menu.ts";
import styles from "./styles.css";

addFeature({
  styles,
  // A lesson shows a run of its own, and Export would save the one in Train.
  slots: { header: (context) => (context.state.view === "lessons" ? undefined : panel(context, "export", exportMenu)) },
});
