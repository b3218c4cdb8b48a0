import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { machine } from "node:os";
import { dirname, join } from "node:path";
import { say } from "../notice.js";
import { findProgram, runQuietly, StepError } from "../run.js";
import { CACHE, ROOT } from "../workspace.js";

const LOADER = "libvulkan.so.1";
const SWIFTSHADER_MANIFEST = "vk_swiftshader_icd.json";
const BROWSER_FOLDERS = [
  "/usr/lib/chromium",
  "/usr/lib/chromium-browser",
  "/usr/lib64/chromium-browser",
  "/opt/google/chrome",
  "/opt/microsoft/msedge",
];
const LIBRARY_FOLDERS = ["/usr/lib", "/usr/lib64", `/usr/lib/${machine()}-linux-gnu`];
const DAWN_FOLDER = join(ROOT, `node_modules/webgpu/dist/linux-${process.arch}`);
const DEBIAN_FOLDER = join(CACHE, "swiftshader");
const CONDA_FOLDER = join(CACHE, "lavapipe");
const FETCH_TIMEOUT = 15 * 60_000;

/** A software Vulkan driver, and a loader for machines that have none. */
export interface Driver {
  readonly manifest: string;
  readonly loader: string;
}

/** Gives a driver, or undefined if this source has none here. A failed fetch throws. */
export type DriverSource = () => Driver | undefined;

/** Those already on the machine come first. None of them changes anything outside node_modules. */
export const DRIVER_SOURCES: readonly DriverSource[] = [
  ...[...BROWSER_FOLDERS, DEBIAN_FOLDER].map((folder) => (): Driver | undefined => swiftShaderIn(folder)),
  fetchedLavapipe,
  fetchSwiftShader,
  fetchLavapipe,
];

/**
 * On a machine with no Vulkan loader, puts one beside Dawn in node_modules, where Dawn looks first. Every program that
 * uses this clone then finds it, with nothing in its environment. The default is an installed browser's.
 */
export function lendLoader(loaders: readonly string[] = BROWSER_FOLDERS.map((folder) => join(folder, LOADER))): void {
  if (process.platform !== "linux" || !existsSync(DAWN_FOLDER)) return;
  if ([DAWN_FOLDER, ...LIBRARY_FOLDERS].some((folder) => existsSync(join(folder, LOADER)))) return;
  const loader = loaders.find(existsSync);
  if (loader) copyFileSync(loader, join(DAWN_FOLDER, LOADER));
}

function swiftShaderIn(folder: string): Driver | undefined {
  const manifest = join(folder, SWIFTSHADER_MANIFEST);
  return existsSync(manifest) ? { manifest, loader: join(folder, LOADER) } : undefined;
}

/** Takes three files out of Debian's chromium-common, which needs no root. */
export function fetchSwiftShader(): Driver | undefined {
  if (!findProgram(["apt-get"])) return undefined;
  say("Fetching a software GPU driver (SwiftShader, from Debian's chromium-common)...");
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(join(CACHE, "apt-"));
  const options = { cwd: scratch, timeout: FETCH_TIMEOUT };
  try {
    try {
      runQuietly(["apt-get", "download", "chromium-common"], options);
    } catch {
      // The system's package lists are missing or stale, and are not ours to update.
      mkdirSync(join(scratch, "lists/partial"), { recursive: true });
      const ownLists = ["-o", `Dir::State::Lists=${scratch}/lists`, "-o", `Dir::Cache=${scratch}`];
      runQuietly(["apt-get", ...ownLists, "update"], options);
      runQuietly(["apt-get", ...ownLists, "download", "chromium-common"], options);
    }
    const archives = readdirSync(scratch).filter((file) => file.endsWith(".deb"));
    for (const archive of archives) runQuietly(["dpkg-deb", "--extract", archive, "files"], options);
    mkdirSync(DEBIAN_FOLDER, { recursive: true });
    // The manifest comes last, so that an interrupted copy is not taken for a driver.
    for (const file of [LOADER, "libvk_swiftshader.so", SWIFTSHADER_MANIFEST]) {
      const unpacked = join(scratch, "files/usr/lib/chromium", file);
      if (!existsSync(unpacked)) throw new StepError(`This system's chromium-common has no ${file}.`);
      copyFileSync(unpacked, join(DEBIAN_FOLDER, file));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return swiftShaderIn(DEBIAN_FOLDER);
}

export function fetchLavapipe(): Driver | undefined {
  const conda = findProgram(["micromamba", "mamba", "conda"]);
  if (!conda) return undefined;
  say("Fetching a software GPU driver (conda-forge's mesa-lavapipe)...");
  rmSync(CONDA_FOLDER, { recursive: true, force: true });
  mkdirSync(dirname(CONDA_FOLDER), { recursive: true });
  const from = ["--override-channels", "--channel", "conda-forge"];
  runQuietly([conda, "create", "--yes", "--prefix", CONDA_FOLDER, ...from, "mesa-lavapipe", "libvulkan-loader"], {
    timeout: FETCH_TIMEOUT,
  });
  return fetchedLavapipe();
}

function fetchedLavapipe(): Driver | undefined {
  const folder = join(CONDA_FOLDER, "share/vulkan/icd.d");
  const manifest = existsSync(folder) && readdirSync(folder).find((file) => file.startsWith("lvp_icd"));
  return manifest ? { manifest: join(folder, manifest), loader: join(CONDA_FOLDER, "lib", LOADER) } : undefined;
}
