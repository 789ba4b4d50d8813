import { addFeature } from "../../ui/features.ts";
import { panel } from "../../ui/part.ts";
import { shareButton, shareDialog } from "./dialog.ts";
import styles from "./styles.css";

addFeature({
  styles,
  slots: { header: (context) => context.address && panel(context, "share", shareButton), banner: shareDialog },
});
