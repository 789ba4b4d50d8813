import { addFeature } from "../../ui/features.ts";
import { panel } from "../../ui/part.ts";
import { pointable } from "../../ui/pointing.ts";
import { explainerOf } from "./explainer.ts";
import { statusPanel } from "./status-panel.ts";
import styles from "./styles.css";

addFeature({
  styles,
  slots: {
    status: (context) =>
      panel(context, "status", () => pointable(context, ["trend", "diagnosis"], statusPanel(context))),
  },
  follow: (store) => explainerOf(store).follow(),
});
