import { addFeature } from "../../ui/features.ts";
import { isTeaching, panel } from "../../ui/part.ts";
import { exportMenu } from "./menu.ts";
import styles from "./styles.css";

addFeature({
  styles,
  // A lesson and a pair show runs of their own, and Export would save the one in Train.
  slots: {
    header: (context) =>
      ["lessons", "pair"].includes(context.state.view) || isTeaching(context)
        ? undefined
        : panel(context, "export", exportMenu),
  },
});
