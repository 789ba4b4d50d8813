// The minified build is the one that does not ask for Node's streams.
declare module "papaparse/papaparse.min.js" {
  export { parse, unparse } from "papaparse";
}

// It is CommonJS, so as under Node, the default import is all of its exports.
declare module "chardet/lib/encoding/utf8.js" {
  const exported: { default: new () => import("chardet/lib/encoding/index.js").Recogniser };
  export default exported;
}
