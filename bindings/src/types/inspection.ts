export type {
  Axis,
  Curve,
  CurveRequest,
  Jump,
  Outcomes,
  Picture,
  PictureColumn,
  PictureRequest,
  Plane,
  PlanePoints,
  Surface,
  Trend,
} from "./core.ts";
