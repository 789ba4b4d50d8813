export type {
  ComparisonResult,
  ComparisonSpec,
  FactorChoice,
  RunRecord,
  Spread,
  VariantGrid as Grid,
  VariantResult,
  VariantSpec as Variant,
  Variation,
} from "./core.ts";

export interface CompareOptions {
  signal?: AbortSignal;
  onProgress?(finished: number, total: number): void;
}
