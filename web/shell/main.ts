import type { MlpPlaygroundMembers } from "../../bindings/src/element.ts";
import { MlpPlayground } from "./element.ts";

// The package publishes these types, and the compiler holds the class to them here.
const element: new () => HTMLElement & MlpPlaygroundMembers = MlpPlayground;

// A course page may well load the script twice.
if (!customElements.get("mlp-playground")) customElements.define("mlp-playground", element);
