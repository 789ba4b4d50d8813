import { onDemand } from "../../state/on-demand.ts";
import { addFeature } from "../../ui/features.ts";
import styles from "./menu.css";
import { teachMenu } from "./menu.ts";

const views = onDemand(() => import("./views.ts"));

addFeature({
  styles,
  view: { name: "make", render: (context) => views(context.store)?.makerView(context) },
  slots: { header: teachMenu },
});
addFeature({ view: { name: "mark", render: (context) => views(context.store)?.gradebookView(context) } });
