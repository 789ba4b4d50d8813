// The button of Landscape. The tool itself is a side file.
import { nothing } from "lit";
import { onDemand } from "../../state/on-demand.ts";
import { addTool, type Tool } from "../../ui/tools.ts";

const view = onDemand(() => import("./view.ts"));

const tool: Tool = {
  name: "landscape",
  label: "Landscape",
  help: "The training loss as a map over two parameters, with the run's path on it.",
  slot: "beside",
  // A map takes too long to be part of each frame, so the view asks for it separately.
  questions: () => ({}),
  render: (context, shown) => view(context.store)?.landscapePanel(context, shown, tool) ?? nothing,
};

addTool(tool);
