import { addTool, isOpen } from "../../ui/tools.ts";
import { selectedWeight, switchOff, unitsOff } from "./state.ts";
import styles from "./styles.css";
import { unitInspector } from "./unit-inspector.ts";

addTool({
  name: "unit",
  slot: "beside",
  styles,
  questions(state, plane) {
    const { layer, unit } = selectedWeight(state, plane);
    return { unit: [{ layer, unit, without: unitsOff(state, plane).length > 0 }] };
  },
  follow: (store) => isOpen(store.state, "unit") || switchOff(store, false),
  render(context, shown) {
    const { unit, questions } = shown.frame;
    return unit && questions.unit && unitInspector(context, shown, { ...questions.unit[0], ...unit });
  },
});
