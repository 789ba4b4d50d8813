import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureChromium } from "./browser.ts";
import { announce, run } from "./shell.ts";

/** A repository of the files as they are now, committed or not. */
function snapshot(folder: string): string {
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    encoding: "utf8",
  });
  for (const file of listed.split("\0").filter(existsSync)) cpSync(file, join(folder, file));
  const settings = ["user.name=check", "user.email=", "commit.gpgsign=false"].flatMap((setting) => ["-c", setting]);
  const git = (...args: string[]) => run("git", ["-C", folder, ...settings, ...args]);
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--message", "Snapshot");
  return `git+${pathToFileURL(folder)}`;
}

function installAndTest(project: string, source: string, env: NodeJS.ProcessEnv, ...flags: string[]): void {
  announce(`Installing ${source} into a new project`);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }\n');
  run("npm", ["install", "--no-audit", "--no-fund", ...flags, source], env, { cwd: project });
  const test = ["--test", "--test-reporter=spec", "tests/package/installed.test.mjs"];
  run(process.execPath, test, { ...env, PROJECT: project, CHROME_PATH: ensureChromium() });
}

/** Tests the package outside the checkout: installed from its tarball, and from git, which has to compile it. */
export function checkPackage(): void {
  const folder = mkdtempSync(join(tmpdir(), "mlp-playground-"));
  try {
    run("npm", ["pack", "--loglevel=warn", "--pack-destination", folder]);
    const tarball = join(folder, readdirSync(folder)[0] ?? "");
    // A file where the toolchain's cache should be: it can be neither found nor installed.
    installAndTest(join(folder, "from-tarball"), tarball, { XDG_CACHE_HOME: tarball }, "--offline");
    // npm 12 refuses a package from git unless it is allowed.
    installAndTest(join(folder, "from-git"), snapshot(join(folder, "repository")), { npm_config_allow_git: "root" });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
