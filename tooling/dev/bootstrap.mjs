// The start of every root command. It runs on bare Node, installs the workspace if that is out of date, and hands
// over to src/main.ts.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const stamp = join(root, "node_modules/.cache/unclash/installed");

/** Changes whenever an install could give another result. */
function dependencyHash() {
  const manifests = ["apps", "packages", "tooling"].flatMap((group) =>
    readdirSync(join(root, group)).map((name) => join(group, name, "package.json")),
  );
  const hash = createHash("sha256").update(`${root} ${process.platform} ${process.arch}`);
  for (const file of ["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests]) {
    if (existsSync(join(root, file))) hash.update(readFileSync(join(root, file)));
  }
  return hash.digest("hex");
}

function install() {
  const hash = dependencyHash();
  if (existsSync(join(root, "node_modules/tsx")) && existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;

  console.error("Installing dependencies...");
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const flags = "--frozen-lockfile --ignore-scripts --prod=false --config.confirm-modules-purge=false";
  // Settings of an outer npm command must not steer this install.
  const outer = /^npm_config_(global|prefix|location|dry_run|loglevel)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  const options = { cwd: root, env, shell: true, encoding: "utf8", maxBuffer: 2 ** 28 };
  const result = spawnSync(`npx --yes ${packageManager} install ${flags}`, options);
  if (result.status !== 0) {
    console.error(`${result.error?.message ?? result.stdout + result.stderr}\nInstalling dependencies failed.`);
    process.exit(1);
  }
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, hash);
}

/** `prepare` is for packing and for installs from a git URL, but pnpm also runs it after every install in a clone. */
function isPrepareAfterPnpmInstall() {
  const { npm_config_user_agent: agent = "", npm_command: command = "" } = process.env;
  const inClone = existsSync(join(root, ".git"));
  return process.argv[2] === "prepare" && inClone && agent.startsWith("pnpm") && !/pack|publish|run/.test(command);
}

/** The root is in the workspace, so a bare `turbo run build` or `bench` calls these scripts, which would call turbo. */
function isRunByTurbo() {
  return "TURBO_HASH" in process.env && /^(build|bench)$/.test(process.argv[2]);
}

if (Number.parseInt(process.versions.node, 10) < 20) {
  console.error(`Unclash needs Node 20 or later; this is ${process.version}.`);
  process.exit(1);
}
if (!isPrepareAfterPnpmInstall() && !isRunByTurbo()) {
  install();
  const { register } = await import("tsx/esm/api");
  register();
  await import("./src/main.ts");
}
