// Compiles the kernels that the current package lists, as { name: slot }, under "kernels" in its package.json.
// Arguments name the only ones to compile.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { compileKernel } from "./compile.js";
import { kernelModuleSource } from "./module-source.js";
import { checkSlotsAreUnique } from "./slots.js";

const manifest: { kernels: Record<string, number> } = JSON.parse(readFileSync("package.json", "utf8"));
checkSlotsAreUnique();
mkdirSync("src/generated", { recursive: true });
const chosen = process.argv.slice(2);
for (const [name, slot] of Object.entries(manifest.kernels)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const kernel = await compileKernel(`assembly/${name}.ts`, slot);
  writeFileSync(`src/generated/${name}.ts`, kernelModuleSource(kernel));
  console.log(`${name}: ${kernel.binary.length} bytes`);
}
