import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";

/** The quoted module in `from "..."`, `import "..."` and `import("...")`. */
const SPECIFIER = /(?<=\b(?:from|import)\s*\(?)"([^"]+)"/g;
const COMMENT = /^\s*(\/\*|\*|\/\/)/;

/**
 * Writes `NAME.d.ts` into `dist` for each of the named packages, and under `dist/types` every declaration file that
 * they reach. Imports of @unclash/* become relative paths, so the types need none of those packages installed.
 */
export function gatherDeclarations(packagesFolder: string, names: readonly string[], dist: string): void {
  // As "package/path.js". A Set's loop also visits what is added during it.
  const modules = new Set(names.map((name) => `${name}/index.js`));
  for (const module of modules) {
    const relink = (quoted: string, specifier: string): string => {
      const target = resolveModule(module, specifier);
      if (!target) return quoted;
      modules.add(target);
      return `"${posix.relative(posix.dirname(`/${module}`), `/${target}`).replace(/^(?!\.\.\/)/, "./")}"`;
    };
    const file = module.replace(/\.js$/, ".d.ts");
    const lines = readFileSync(join(packagesFolder, file.replace("/", "/dist/")), "utf8").split("\n");
    const copy = join(dist, "types", file);
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, lines.map((line) => (COMMENT.test(line) ? line : line.replace(SPECIFIER, relink))).join("\n"));
  }
  for (const name of names) writeFileSync(join(dist, `${name}.d.ts`), `export * from "./types/${name}/index.js";\n`);
}

/** Undefined for a module from outside the workspace. */
function resolveModule(importer: string, specifier: string): string | undefined {
  if (specifier.startsWith(".")) return posix.join(posix.dirname(importer), specifier);
  const match = /^@unclash\/([^/]+)(?:\/(.+))?$/.exec(specifier);
  return match ? `${match[1]}/${match[2] ?? "index"}.js` : undefined;
}
