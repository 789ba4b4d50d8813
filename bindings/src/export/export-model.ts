import type { Engine } from "../engine.ts";
import type { Experiment } from "../types/index.ts";
import { refusal } from "../wire.ts";
import { EXPORT_FORMATS, type ExportFormat, type Precision } from "./formats.ts";
import { writeJavaScript } from "./javascript.ts";
import { writeKeras } from "./keras.ts";
import { writeOnnx } from "./onnx.ts";
import { writePyTorch } from "./pytorch.ts";

export interface ModelFile {
  /** Bytes for ONNX, and text for the rest. */
  contents: Uint8Array<ArrayBuffer> | string;
  /** Only ONNX has fixed types. The scripts scale their rows and predictions in float64. */
  precision?: Precision;
}

/** A trained experiment as a file. */
export function modelFile(engine: Engine, saved: Experiment, format: ExportFormat): ModelFile {
  const describeWithRows = () => engine.ask("describeModelWithRows", saved);
  switch (format) {
    case "onnx": {
      const model = engine.ask("describeModelWithPrecision", saved);
      return { contents: writeOnnx(model), precision: model.precision };
    }
    case "pytorch":
      return { contents: writePyTorch(describeWithRows(), saved.data) };
    case "keras":
      return { contents: writeKeras(describeWithRows(), saved.data) };
    case "js":
      return { contents: writeJavaScript(engine.ask("describeModel", saved)) };
    default: {
      const given = typeof format === "string" ? `unknown ${JSON.stringify(format)}` : "expected a name";
      throw refusal("format", `${given}; choose from ${EXPORT_FORMATS.map(({ name }) => name).join(", ")}`);
    }
  }
}
