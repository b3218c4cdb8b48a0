import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import asc from "assemblyscript/asc";
import { PACKAGES_FOLDER, slotRange } from "./slots.js";

export interface CompiledKernel {
  binary: Uint8Array;
  /** The compiler's TypeScript declarations of the exports. */
  declarations: string;
}

/**
 * Reads kernel source. `@unclash/NAME/assembly/FILE` comes from the workspace, and a doc comment that ends in
 * `@inline` becomes the decorator: TypeScript allows none on functions, so the linter could not parse it.
 */
function readSource(file: string, baseDir: string): string | null {
  const inWorkspace = /@unclash[\\/](.*)$/.exec(file);
  const path = inWorkspace ? join(PACKAGES_FOLDER, inWorkspace[1]) : resolve(baseDir, file);
  if (!existsSync(path)) return null;
  return readFileSync(path, "utf8").replace(/@inline(\s*\*\/)/g, "$1 @inline");
}

/** Set UNCLASH_KERNEL_NAMES to keep function names for a profiler. */
export async function compileKernel(entry: string, slot: number): Promise<CompiledKernel> {
  const { start, end } = slotRange(slot);
  const outputs = new Map<string, Uint8Array | string>();
  const flags = `-O3 --runtime stub --enable simd --importMemory --noExportMemory --noAssert --use abort=
    --zeroFilledMemory --disableWarning 201 --memoryBase ${start} --outFile kernel.wasm --textFile kernel.wat --bindings raw`.split(
    /\s+/,
  );
  if (process.env.UNCLASH_KERNEL_NAMES) flags.push("--debug");
  const { error } = await asc.main([entry, ...flags], {
    stderr: process.stderr,
    readFile: readSource,
    writeFile: (name: string, contents: Uint8Array | string): void => void outputs.set(name, contents),
  });
  if (error) throw new Error(`${entry} does not compile: ${error.message}`);

  const text = outputs.get("kernel.wat") as string;
  if (text.includes("memory.grow")) throw new Error(`${entry} uses "new": kernels allocate through @unclash/wasm only`);
  const pages = Number(/\(memory \$0 (\d+)/.exec(text)?.[1] ?? 0);
  if (pages * 65536 > end) throw new Error(`the static data of ${entry} does not fit its slot`);
  return { binary: outputs.get("kernel.wasm") as Uint8Array, declarations: outputs.get("kernel.d.ts") as string };
}
