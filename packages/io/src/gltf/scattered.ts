import { type GLTF, PlatformIO } from "#gltf-transform";

/** It is handed every byte that it needs, and has no way to get others. */
class SealedIO extends PlatformIO {
  protected override readURI(): never {
    throw new Error("glTF Transform asked for a resource");
  }
  protected override resolve(): string {
    return "";
  }
  protected override dirname(): string {
    return "";
  }
}

/**
 * The numbers of interleaved or sparse accessors. glTF Transform trusts a file's counts and offsets, and unpacks all of
 * it at once, so it gets a file of its own that holds only what has been checked.
 */
export async function gather(
  accessors: GLTF.IAccessor[],
  views: readonly { bytes: Uint8Array; byteStride: number }[],
): Promise<(ArrayLike<number> & Iterable<number>)[]> {
  const json = {
    asset: { version: "2.0" },
    buffers: views.map(({ bytes }, i) => ({ uri: `view${i}`, byteLength: bytes.length })),
    bufferViews: views.map(({ bytes, byteStride }, buffer) => ({ buffer, byteLength: bytes.length, byteStride })),
    accessors,
  };
  const resources = Object.fromEntries(views.map(({ bytes }, i) => [`view${i}`, bytes as Uint8Array<ArrayBuffer>]));
  const document = await new SealedIO().readJSON({ json, resources });
  return document
    .getRoot()
    .listAccessors()
    .map((accessor) => accessor.getArray() ?? []);
}
