import { allocate, free, reallocate } from "./allocator.js";
import { memory } from "./memory.js";

function instantiate(base64: string): WebAssembly.Exports {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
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
export function lazyKernel<Exports>(base64: string): () => Exports {
  let exports: Exports | undefined;
  return (): Exports => {
    exports ??= instantiate(base64) as Exports;
    return exports;
  };
}
