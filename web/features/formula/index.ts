import { addFeature } from "../../ui/features.ts";
import { formulaDialog } from "./data.ts";
import styles from "./styles.css";

addFeature({ styles, slots: { banner: formulaDialog } });
