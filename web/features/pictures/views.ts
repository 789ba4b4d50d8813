// The side file of the views that only a run of pictures has.
import { addFeature } from "../../ui/features.ts";
import styles from "./styles.css";

export { clouds } from "./clouds.ts";
export { PICTURE_TOPICS, pictureResult, pictureTabs } from "./result.ts";
export { unitPicture } from "./unit-picture.ts";

addFeature({ styles });
