import { onDemand } from "../../state/on-demand.ts";

export const pictureViews = onDemand(() => import("./views.ts"));
