import { engine } from "../shared-engine.ts";
import type { Experiment } from "../types/index.ts";
import { modelFile } from "./export-model.ts";
import type { ExportFormat, TextFormat } from "./formats.ts";

export { EXPORT_FORMATS, type ExportFormat, type ExportFormatEntry } from "./formats.ts";

/** What `trainer.save()` returned, as an ONNX file's bytes or a script's text. */
export function exportModel(saved: Experiment, format: "onnx"): Promise<Uint8Array<ArrayBuffer>>;
export function exportModel(saved: Experiment, format: TextFormat): Promise<string>;
export function exportModel(saved: Experiment, format: ExportFormat): Promise<Uint8Array<ArrayBuffer> | string>;
export async function exportModel(saved: Experiment, format: ExportFormat) {
  return modelFile(await engine(), saved, format).contents;
}
