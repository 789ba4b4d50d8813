import { addFeature } from "../../ui/features.ts";
import { panel } from "../../ui/part.ts";
import { linkStep } from "./go.ts";
import { lessonInvitation } from "./invitation.ts";
import styles from "./styles.css";
import { lessonsView } from "./view.ts";

addFeature({
  styles,
  view: { name: "lessons", purpose: "Short guided experiments.", render: lessonsView, placesNotices: true },
  follow: linkStep,
  slots: { task: (context) => context.address && panel(context, "views", lessonInvitation) },
});
