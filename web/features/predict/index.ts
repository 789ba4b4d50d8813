import { addFeature } from "../../ui/features.ts";
import styles from "./styles.css";

addFeature({ styles });
