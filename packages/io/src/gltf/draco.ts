import { UnclashError } from "@unclash/math";
import { createModule, wasm } from "#draco";
import { integerScale, type Numbers } from "./accessors.js";
import type { Allowance } from "./allowance.js";
import type { Entry } from "./entry.js";

/** Unpacks one primitive. `packing` is its Draco extension, and `accessor` describes its positions. */
export type DracoDecoder = (
  packing: Entry,
  packed: Uint8Array,
  accessor: Entry,
) => { positions: Numbers; indices: Uint32Array };

const PAGE_BYTES = 1 << 16;
let compiled: Promise<WebAssembly.Module> | undefined;

/** A decoder with a memory of its own, which goes when the file has been read, and cannot outgrow the allowance. */
export async function createDracoDecoder(allowance: Allowance): Promise<DracoDecoder> {
  compiled ??= WebAssembly.compile(wasm);
  const code = await compiled;
  let memory!: WebAssembly.Memory;
  const draco = await createModule({
    instantiateWasm(imports, done) {
      const instance = new WebAssembly.Instance(code, imports);
      memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory) as WebAssembly.Memory;
      done(instance);
    },
    printErr() {},
  });
  let wasRefusedRoom = false;
  memory.grow = (pages: number): number => {
    wasRefusedRoom = memory.buffer.byteLength + pages * PAGE_BYTES > allowance.bytesLeft;
    if (wasRefusedRoom) throw new RangeError("over the allowance");
    return WebAssembly.Memory.prototype.grow.call(memory, pages);
  };

  /** Copies out the 4-byte numbers that `write` puts at an address. */
  const copyOut = (count: number, write: (bytes: number, address: number) => boolean): ArrayBuffer => {
    const address = draco._malloc(4 * count) >>> 0;
    if (address === 0 || !write(4 * count, address)) throw new Error("Draco gave no data");
    const copy = memory.buffer.slice(address, address + 4 * count);
    draco._free(address);
    return copy;
  };

  const decode: DracoDecoder = (packing, packed, accessor) => {
    allowance.spend(packed.length, packing);
    const [decoder, geometry, grid] = [
      new draco.Decoder(),
      new draco.Mesh(),
      new draco.AttributeQuantizationTransform(),
    ];
    // Positions then stay whole numbers on their grid, whose step we need to know.
    decoder.SkipAttributeTransform(draco.POSITION);
    if (!decoder.DecodeArrayToMesh(packed, packed.length, geometry).ok()) throw new Error("Draco refused the data");
    const attribute = decoder.GetAttributeByUniqueId(geometry, packing.child("attributes").count("POSITION"));
    if (attribute.ptr === 0 || attribute.num_components() !== 3) packing.fail("the compressed data has no positions");
    const [corners, coordinates] = [3 * geometry.num_faces(), 3 * geometry.num_points()];
    allowance.spend(4 * corners + 16 * coordinates, packing);

    const indices = new Uint32Array(copyOut(corners, (...out) => decoder.GetTrianglesUInt32Array(geometry, ...out)));
    const stored = new Float32Array(
      copyOut(coordinates, (...out) =>
        decoder.GetAttributeDataArrayForAllPoints(geometry, attribute, draco.DT_FLOAT32, ...out),
      ),
    );
    let values = Float64Array.from(stored);
    let step = 0;
    const scale = integerScale(accessor);
    if (grid.InitFromAttribute(attribute)) {
      const origin = [0, 1, 2].map((axis) => grid.min_value(axis));
      step = grid.range() / (2 ** grid.quantization_bits() - 1);
      values = values.map((value, i) => origin[i % 3] + value * step);
    } else if (scale) {
      step = scale(1);
      values = values.map(scale);
    }
    if (!(step >= 0 && values.every(Number.isFinite))) packing.fail("a compressed coordinate is not finite");
    for (const object of [grid, geometry, decoder]) draco.destroy(object);
    return { positions: { values, step }, indices };
  };

  return (packing, packed, accessor) => {
    try {
      return decode(packing, packed, accessor);
    } catch (error) {
      if (error instanceof UnclashError) throw error;
      return wasRefusedRoom ? allowance.refuse(packing) : packing.fail("the compressed data is damaged");
    }
  };
}
