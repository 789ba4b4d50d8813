export * from "../../../bindings/src/figures/scales.ts";
