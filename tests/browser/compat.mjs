import { createRequire } from "node:module";
import { tsImport } from "tsx/esm/api";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const { OLDEST_BROWSERS, NEEDED_BROWSERS } = await tsImport("../../web/state/browsers.ts", import.meta.url);

const compareVersions = new Intl.Collator("en", { numeric: true }).compare;

/** Whether all of `browsers` have a feature of MDN's data, in whole or in part, with no prefix or flag. */
function isIn(browsers, { __compat: compat }) {
  return Object.entries(browsers).every(([name, version]) =>
    [compat.support[name] ?? []].flat().some(({ version_added: added, version_removed: removed, ...how }) => {
      if (!added || how.prefix || how.flags || how.alternative_name) return false;
      const reached = (release) => release !== "preview" && compareVersions(release.replace("≤", ""), version) <= 0;
      return reached(added) && !(removed && reached(removed));
    }),
  );
}

const children = (feature) => Object.entries(feature).filter(([, child]) => child.__compat);

/** Every global of JavaScript and the DOM, and every member of one, with whether all of `browsers` have it. */
export function scriptFeatures(browsers) {
  const globals = [data.api, data.javascript.builtins, data.javascript.builtins.Intl].flatMap(children);
  return [...globals, ["WebAssembly", data.webassembly.api]].flatMap(([owner, feature]) => [
    { owner: "Window", name: owner, isPresent: isIn(browsers, feature) },
    ...children(feature)
      .map(([name, member]) => ({
        owner,
        name: name.replace(/_static$/, ""),
        isPresent: isIn(browsers, member),
      }))
      // The others name events, options and constructors.
      .filter(({ name }) => /^[a-z\d]+$/i.test(name) && name !== owner),
  ]);
}

/** Runs in a page or a worker. */
function removeFeatures(features) {
  const owners = { Window: globalThis, WorkerGlobalScope: globalThis, TypedArray: Object.getPrototypeOf(Int8Array) };
  const holders = features.map(({ owner }) => owners[owner] ?? globalThis[owner] ?? {});
  for (const [at, { name }] of features.entries()) {
    for (const holder of [holders[at], holders[at].prototype ?? {}]) Reflect.deleteProperty(holder, name);
  }
}

/** Runs in a page. A browser drops a declaration with a word that it does not know. */
function ageStyles(unknownWords) {
  const aged = (text) => text.replace(new RegExp(unknownWords, "g"), "-unknown-$&");
  const { supports } = CSS;
  CSS.supports = (condition) => supports(aged(condition));
  const { replaceSync } = CSSStyleSheet.prototype;
  CSSStyleSheet.prototype.replaceSync = function (text) {
    // Before Safari 18.4, a query container also held in its fixed descendants.
    replaceSync.call(this, aged(text).replace(/(?<=[{;])container(-type)?:/g, "contain:layout;$&"));
  };
}

/** Runs in a page. */
function prefaceWorkers(script) {
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) =>
    createObjectURL(blob.type === "text/javascript" ? new Blob([script, blob], { type: blob.type }) : blob);
}

/** A script that takes from Chromium, and from its workers, whatever one of `browsers` lacks. */
export function withOnlyFeaturesOf(browsers) {
  const missing = scriptFeatures(browsers).filter(({ isPresent }) => !isPresent);
  const removal = `(${removeFeatures})(${JSON.stringify(missing)});`;
  const words = styleFeatures(browsers).flatMap(({ pattern, isPresent }) => (isPresent ? [] : pattern));
  return `${removal}(${prefaceWorkers})(${JSON.stringify(removal)});(${ageStyles})(${JSON.stringify(words.join("|"))})`;
}

/** Every property, keyword, function, selector and at-rule of CSS, with a pattern that finds it in a minified sheet. */
export function styleFeatures(browsers) {
  const { properties, selectors, types, "at-rules": atRules } = data.css;
  const found = [];
  const add = (name, feature, pattern) => {
    if (!name.includes("_")) found.push({ name, pattern, isPresent: isIn(browsers, feature) });
  };
  const END = "(?![\\w-])";
  for (const [name, property] of children(properties)) {
    add(name, property, `(?<=[{;(])${name}:`);
    for (const [word, value] of children(property)) {
      add(`${name}: ${word}`, value, `(?<=[{;]${name}:([^;}]*[ ,])?)${word}${END}`);
    }
  }
  for (const [name, selector] of children(selectors))
    add(`:${name}`, selector, `(?<=:)${name}${END}(?=[^;{}]*(\\{|$))`);
  add("nesting", selectors.nesting, "&");
  for (const [name, rule] of children(atRules)) add(`@${name}`, rule, `(?<=@)${name}${END}`);
  for (const [name, type] of [types, types.color, types.image, types.gradient].flatMap(children)) {
    add(`${name}()`, type, `(?<![\\w-])${name}\\(`);
  }
  for (const [name, unit] of children(types.length)) add(`1${name}`, unit, `(?<=\\d)${name}${END}`);
  return found;
}
