import { addTool } from "../../ui/tools.ts";
import { followedWeight } from "../inspect/state.ts";
import { stepOf } from "./state.ts";
import styles from "./styles.css";
import { backpropagation, LABEL } from "./view.ts";

addTool({
  name: "step",
  label: LABEL,
  help: "Follows one training example forward, backward by the chain rule, and through the update, in symbols and numbers.",
  slot: "below",
  styles,
  questions: (state, plane) => ({
    explainStep: [{ row: stepOf(state).row % plane.train.count, weight: followedWeight(state, plane) }],
  }),
  render: backpropagation,
});
