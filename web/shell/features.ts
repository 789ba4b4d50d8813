// Every feature, in the order of its tab, its buttons and its styles.
import "../features/train/index.ts";
import "../features/diagnosis/index.ts";
import "../features/compare/index.ts";
import "../features/inspect/index.ts";
import "../features/one-step/index.ts";
import "../features/layers/index.ts";
import "../features/hidden-space/index.ts";
import "../features/draw/index.ts";
import "../features/tables/index.ts";
import "../features/outcomes/index.ts";
import "../features/predict/index.ts";
import "../features/gallery/index.ts";
import "../features/formula/index.ts";
import "../features/lessons/index.ts";
import "../features/challenge/index.ts";
import "../features/share/index.ts";
import "../features/export/index.ts";
