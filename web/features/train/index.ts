import { wholeNetwork } from "../../../bindings/src/figures/diagram-layout.ts";
import { addFeature } from "../../ui/features.ts";
import { probedRow, unitsOff } from "../inspect/state.ts";
import { curveQuestions } from "./curves.ts";
import { unitToEnlarge } from "./large-unit.ts";
import styles from "./styles.css";
import { trainView } from "./view.ts";

addFeature({
  styles,
  view: { name: "train", purpose: "Build one network and watch it learn.", render: trainView, placesNotices: true },
  questions(state, plane) {
    const row = probedRow(state, plane);
    return {
      picture: [
        { ...wholeNetwork(state.experiment, plane), off: unitsOff(state, plane), large: unitToEnlarge(state, plane) },
      ],
      trace: row && [row],
      ...curveQuestions(state),
    };
  },
});
