import { onDemand } from "../../state/on-demand.ts";

export const ownDataViews = onDemand(() => import("./views.ts"));
