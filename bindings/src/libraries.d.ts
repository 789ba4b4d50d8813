// The minified build is the one that does not ask for Node's streams.
declare module "papaparse/papaparse.min.js" {
  export { parse, unparse } from "papaparse";
}
