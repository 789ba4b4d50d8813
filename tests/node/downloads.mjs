// What course systems give a teacher who downloads all submissions, in the shapes that their own source writes.
import { strToU8, zipSync } from "fflate";

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Objects become JSON. */
export function zipOf(files, options) {
  const bytes = (value) =>
    value instanceof Uint8Array ? value : strToU8(typeof value === "string" ? value : JSON.stringify(value));
  const entries = Object.entries(files).map(([name, value]) => [name, bytes(value)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), options));
}

/** Changes each entry of a zip's central directory, given the offset of the entry and its name. */
export function patched(zip, change) {
  const copy = Buffer.from(zip);
  for (let at = copy.indexOf("PK\x01\x02"); at >= 0; at = copy.indexOf("PK\x01\x02", at + 4)) {
    change(copy, at, copy.toString("utf8", at + 46, at + 46 + copy.readUInt16LE(at + 28)));
  }
  return copy;
}

/** A zip whose list says that its three files have 150 MB each. */
export const oversized = () =>
  patched(zipOf({ a: "", b: "", c: "" }, { level: 0 }), (bytes, at) => bytes.writeUInt32LE(150e6, at + 24));

export const anchor = (link, text = link) => `<a href="${escaped(link)}">${escaped(text)}</a>`;

/** Moodle's mod/assign/submission/onlinetext/locallib.php. */
export const moodleText = (body) =>
  `<!DOCTYPE html><html><head><meta charset="UTF-8"></head><body>${body}</body></html>`;

const canvasPage = (title, head, body) => `<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN"
        "http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd">
<html xmlns="http://www.w3.org/1999/xhtml">
<head>
  <meta http-equiv="Content-Type" content="text/html;charset=utf-8" />${head}
  <title>${title}</title>
</head>
<body>
<h1>${title}</h1>
${body}
</body>
</html>`;

/** Canvas's app/views/assignments/text_entry_page.html.erb. */
export const canvasText = (student, body) =>
  canvasPage(`Week 3: ${student}`, "", `<div style="width: 600px;">${body}</div>`);

/** Canvas's app/views/assignments/redirect_page.html.erb. */
export const canvasLink = (student, link) =>
  canvasPage(
    `Week 3: ${student}`,
    `\n  <meta http-equiv="Refresh" content="0; url=${link}">`,
    `<p>This submission was a url. ${anchor(link, "Click Here to go to the submission")}</p>`,
  );

export const PDF = strToU8("%PDF-1.7\n");
