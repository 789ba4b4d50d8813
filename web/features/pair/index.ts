// The tab of Side by side. The view itself is a side file.
import { onDemand } from "../../state/on-demand.ts";
import { addFeature } from "../../ui/features.ts";
import { standing } from "./state.ts";

const view = onDemand(() => import("./view.ts"));

addFeature({
  view: {
    name: "pair",
    label: "Side by side",
    purpose: "Watch two settings learn at once, on the same data and seed.",
    render: (context) => view(context.store)?.pairView(context),
    arrive: ({ state }) => ({ pair: state.pair ?? standing.of(state)?.chosen }),
  },
});
