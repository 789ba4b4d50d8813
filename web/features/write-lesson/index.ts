import { onDemand } from "../../state/on-demand.ts";
import { addFeature } from "../../ui/features.ts";

const views = onDemand(() => import("./view.ts"));

addFeature({ view: { name: "write", render: (context) => views(context.store)?.editorView(context) } });
