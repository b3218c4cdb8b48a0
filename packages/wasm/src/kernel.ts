import { allocate, free, reallocate } from "./allocator.js";
import { kernelFromText } from "./kernel-text.js";
import { memory } from "./memory.js";

function instantiate(text: string): WebAssembly.Exports {
  // Addresses above 2 GiB arrive from a kernel as negative numbers.
  const host = {
    now: (): number => performance.now(),
    allocate: (size: number): number => allocate(size),
    free: (address: number): void => free(address >>> 0),
    reallocate: (address: number, size: number): number => reallocate(address >>> 0, size),
  };
  return new WebAssembly.Instance(new WebAssembly.Module(kernelFromText(text)), { env: { memory }, host }).exports;
}

/** Returns a getter of a kernel's exports. The first call compiles it, synchronously, onto the shared memory. */
export function lazyKernel<Exports>(text: string): () => Exports {
  let exports: Exports | undefined;
  return (): Exports => {
    exports ??= instantiate(text) as Exports;
    return exports;
  };
}
