import { addFeature } from "../../ui/features.ts";
import { isTeaching, panel } from "../../ui/part.ts";
import { exportMenu } from "./menu.ts";
import styles from "./styles.css";

addFeature({
  styles,
  // A lesson shows a run of its own, and Export would save the one in Train.
  slots: {
    header: (context) =>
      context.state.view === "lessons" || isTeaching(context) ? undefined : panel(context, "export", exportMenu),
  },
});
