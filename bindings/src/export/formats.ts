import type { Precision } from "../types/core.ts";

// Apart from the writers, so that a menu can list the formats without bundling them.

export type TextFormat = "pytorch" | "keras" | "js";
export type ExportFormat = "onnx" | TextFormat;

export type { FloatType, Precision } from "../types/core.ts";

/** What a user must be told of these types. It is empty if both are the usual float32. */
export function precisionNote({ input, output }: Precision): string {
  return [
    input === "float64" && "The input is float64, because float32 cannot hold this data's columns finely enough.",
    output === "float64" && "The output is float64, because float32 cannot hold this target finely enough.",
  ]
    .filter(Boolean)
    .join(" ");
}

export interface ExportFormatEntry {
  name: ExportFormat;
  label: string;
  /** Without its dot. */
  extension: string;
  mediaType: string;
  description: string;
}

export const EXPORT_FORMATS: readonly ExportFormatEntry[] = [
  {
    name: "onnx",
    label: "ONNX",
    extension: "onnx",
    mediaType: "application/octet-stream",
    description: "A model file for ONNX Runtime and other tools: raw rows in, predictions out.",
  },
  {
    name: "pytorch",
    label: "PyTorch",
    extension: "py",
    mediaType: "text/x-python",
    description: "A PyTorch script with the network, its weights and a loop to train on its data.",
  },
  {
    name: "keras",
    label: "Keras",
    extension: "py",
    mediaType: "text/x-python",
    description: "A Keras 3 script with the network, its weights and a call to train on its data.",
  },
  {
    name: "js",
    label: "JavaScript",
    extension: "mjs",
    mediaType: "text/javascript",
    description: "A module with a predict function and no dependencies.",
  },
];
