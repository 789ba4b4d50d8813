import { unitsShown } from "../../../bindings/src/figures/diagram-layout.ts";
import { addFeature } from "../../ui/features.ts";
import { probedRow, unitsOff } from "../inspect/state.ts";
import { curveQuestions } from "./curves.ts";
import { firstUnitsOf } from "./state.ts";
import styles from "./styles.css";
import { trainView } from "./view.ts";

addFeature({
  styles,
  view: { name: "train", purpose: "Build one network and watch it learn.", render: trainView },
  questions(state, plane) {
    const row = probedRow(state, plane);
    return {
      picture: [
        { window: unitsShown(state.experiment, plane), first: firstUnitsOf(state), off: unitsOff(state, plane) },
      ],
      trace: row && [row],
      ...curveQuestions(state),
    };
  },
});
