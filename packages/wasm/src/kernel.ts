import { allocate, free, reallocate } from "./allocator.js";
import { memory } from "./memory.js";

function digit(code: number): number {
  return (code & 15) + 9 * (code >> 6);
}

function instantiate(hex: string): WebAssembly.Exports {
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++)
    bytes[i] = 16 * digit(hex.charCodeAt(2 * i)) + digit(hex.charCodeAt(2 * i + 1));
  // Addresses above 2 GiB arrive from a kernel as negative numbers.
  const host = {
    now: (): number => performance.now(),
    allocate: (size: number): number => allocate(size),
    free: (address: number): void => free(address >>> 0),
    reallocate: (address: number, size: number): number => reallocate(address >>> 0, size),
  };
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory }, host }).exports;
}

/** Returns a getter of a kernel's exports. The first call compiles it, synchronously, onto the shared memory. */
export function lazyKernel<Exports>(hex: string): () => Exports {
  let exports: Exports | undefined;
  return (): Exports => {
    exports ??= instantiate(hex) as Exports;
    return exports;
  };
}
