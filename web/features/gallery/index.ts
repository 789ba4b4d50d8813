import { addFeature } from "../../ui/features.ts";
import styles from "./styles.css";
import { galleryView } from "./view.ts";

addFeature({
  styles,
  view: { name: "activations", purpose: "Every activation, with its curve and derivative.", render: galleryView },
});
