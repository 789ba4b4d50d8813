import { addFeature } from "../../ui/features.ts";
import { comparerOf } from "./comparer.ts";
import styles from "./styles.css";
import { backToComparison, compareView } from "./view.ts";

addFeature({
  styles,
  view: {
    name: "compare",
    purpose: "Try settings against each other over many seeds.",
    render: compareView,
    arrive: (store) => comparerOf(store).destination,
  },
  slots: { toolbar: backToComparison },
  follow: (store) => comparerOf(store).follow(),
});
