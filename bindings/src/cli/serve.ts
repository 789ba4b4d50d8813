import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import type { Command } from "commander";
import { writeLink } from "../link.ts";
import { readWholeSetup } from "./experiment.ts";
import { blaming } from "./faults.ts";
import { wholeNumber } from "./options.ts";
import { siteFile, siteFileNames } from "./site.ts";
import { print, printJson } from "./terminal.ts";

const USUAL_PORT = 8000;

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };

interface Options {
  port?: number;
  host: string;
  json?: boolean;
}

const answer: RequestListener = ({ url = "/" }, response) => {
  const name = url.replace(/^\/|\?.*/gs, "") || "index.html";
  // Only the site's own names are served, so no path reaches the user's disk.
  const type = siteFileNames().includes(name) ? TYPES[extname(name)] : undefined;
  response.writeHead(type ? 200 : 404, {
    "content-type": `${type ?? "text/plain"}; charset=utf-8`,
    "cache-control": "no-cache",
  });
  response.end(type ? siteFile(name) : "Not found\n");
};

async function listen(host: string, port: number): Promise<Server> {
  const server = createServer(answer).listen(port, host);
  await once(server, "listening");
  return server;
}

async function serve(source: string | undefined, { port, host, json }: Options): Promise<void> {
  const hash = source === undefined ? "" : await writeLink(await readWholeSetup(source));
  const server = await blaming(`cannot listen on ${host}, port ${port ?? USUAL_PORT}`, () =>
    listen(host, port ?? USUAL_PORT).catch((error) => {
      if (port === undefined && error.code === "EADDRINUSE") return listen(host, 0);
      throw error;
    }),
  );
  const name = ["127.0.0.1", "0.0.0.0", "::"].includes(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
  const url = `http://${name}:${(server.address() as AddressInfo).port}/${hash}`;
  if (json) printJson({ url });
  else print(`The playground is at ${url} (Ctrl-C stops it)`);
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("serve the page from this computer")
    .argument("[experiment]", "a JSON file or a link to open it with")
    .option("--port <n>", `the port (default: ${USUAL_PORT}, or any free one if that is taken)`, wholeNumber(0, 65535))
    .option("--host <address>", "the address to listen on; 0.0.0.0 lets your network in", "127.0.0.1")
    .option("--json", "print the page's address as JSON")
    .action(serve);
}
