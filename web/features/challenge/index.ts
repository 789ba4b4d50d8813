import { addFeature } from "../../ui/features.ts";
import { challengePanel } from "./panel.ts";
import styles from "./styles.css";

addFeature({ styles, slots: { banner: challengePanel } });
