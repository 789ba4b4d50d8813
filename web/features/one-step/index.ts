import { addTool } from "../../ui/tools.ts";
import { selectedWeight } from "../inspect/state.ts";
import { stepOf } from "./state.ts";
import styles from "./styles.css";
import { LABEL, oneStep } from "./view.ts";

addTool({
  name: "step",
  label: LABEL,
  help: "Follows one training point forward, backward and through the update, number by number.",
  slot: "below",
  styles,
  questions: (state, plane) => ({
    explainStep: [{ row: stepOf(state).row % plane.train.count, weight: selectedWeight(state, plane) }],
  }),
  render: oneStep,
});
