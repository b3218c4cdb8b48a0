import { type AssemblyPart, type AssemblyProgress, type AssemblyResult, checkAssembly } from "@unclash/core";
import { loadParts } from "@unclash/io";
import { announce, serve } from "../../shell/worker.js";
import { sampleAssembly } from "./sample.js";

export interface Checked {
  readonly parts: AssemblyPart[];
  readonly result: AssemblyResult;
  readonly milliseconds: number;
}

export type AssemblyApi = {
  /** Checks the sample if there is no file. */
  check(file: File | undefined, clearance: number): Promise<Checked>;
  /** Makes the check resolve with what it has found. */
  finishEarly(): void;
};

const stopper = new AbortController();

serve({
  async check(file, clearance) {
    const parts = file ? await loadParts(file) : sampleAssembly();
    const start = performance.now();
    const result = await checkAssembly(parts, {
      clearance,
      signal: stopper.signal,
      onProgress: announce<AssemblyProgress>,
    });
    return { parts, result, milliseconds: performance.now() - start };
  },
  finishEarly: () => stopper.abort(),
} satisfies AssemblyApi);
