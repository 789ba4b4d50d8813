import { addFeature } from "../../ui/features.ts";
import { isTeaching, panel } from "../../ui/part.ts";
import { shareButton, shareDialog } from "./dialog.ts";
import styles from "./styles.css";

addFeature({
  styles,
  slots: {
    header: (context) => (context.address && !isTeaching(context) ? panel(context, "share", shareButton) : undefined),
    banner: shareDialog,
  },
});
