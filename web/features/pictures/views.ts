// The side file of the views that only a run of pictures has.
import { addFeature } from "../../ui/features.ts";
import styles from "./styles.css";

export { pictureNetworkFigure, pictureNetworkMarks } from "../../../bindings/src/figures/picture-network.ts";
export { wallFigure } from "../../../bindings/src/figures/pictures.ts";
export { picturePreview } from "../tables/picture-preview.ts";
export { clouds } from "./clouds.ts";
export { lookSummary } from "./look-summary.ts";
export { PICTURE_TOPICS, pictureResult, pictureTabs } from "./result.ts";
export { unitPicture } from "./unit-picture.ts";

addFeature({ styles });

export { digitsToPack } from "./packing.ts";
