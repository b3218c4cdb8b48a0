import { describeValue } from "@unclash/math/internal";
import { viewOf } from "../file.js";
import type { Allowance } from "./allowance.js";
import { type Entry, once } from "./entry.js";

/** The content of an entry of "bufferViews", unpacked. */
export interface View {
  readonly bytes: Uint8Array;
  /** For floats that were packed with fewer bits: the step of the number at a byte offset. */
  readonly stepAt?: (offset: number) => number;
}

export const MESHOPT_EXTENSIONS: readonly string[] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

export function viewReader(
  readBuffer: (buffer: Entry) => Promise<Uint8Array>,
  allowance: Allowance,
): (view: Entry) => Promise<View> {
  const slice = async (entry: Entry): Promise<Uint8Array> => {
    const buffer = await readBuffer(entry.follow("buffer", "buffers"));
    const start = entry.count("byteOffset", 0);
    const end = start + entry.count("byteLength");
    if (end > buffer.length) entry.fail(`it ends at byte ${end}, but its buffer is cut short at ${buffer.length}`);
    return buffer.subarray(start, end);
  };
  return once(async (view: Entry): Promise<View> => {
    const packing = MESHOPT_EXTENSIONS.map((name) => view.extension(name)).find(Boolean);
    return packing ? unpackMeshopt(packing, await slice(packing), allowance) : { bytes: await slice(view) };
  });
}

/** The decoder trusts its caller with these. */
const STRIDE_RULES = new Map<string, (stride: number, count: number) => boolean>([
  ["ATTRIBUTES NONE", (stride) => stride % 4 === 0],
  ["ATTRIBUTES EXPONENTIAL", (stride) => stride % 4 === 0],
  ["ATTRIBUTES OCTAHEDRAL", (stride) => stride === 4 || stride === 8],
  ["ATTRIBUTES QUATERNION", (stride) => stride === 8],
  ["TRIANGLES NONE", (stride, count) => (stride === 2 || stride === 4) && count % 3 === 0],
  ["INDICES NONE", (stride) => stride === 2 || stride === 4],
]);
const MAX_STRIDE = 256;
/** The decoder's memory has 32-bit addresses. */
const MAX_UNPACKED_BYTES = 2 ** 30;

async function unpackMeshopt(packing: Entry, packed: Uint8Array, allowance: Allowance): Promise<View> {
  const [count, stride] = [packing.count("count"), packing.count("byteStride")];
  const [mode, filter] = [packing.text("mode"), packing.text("filter") || "NONE"];
  if (!(stride > 0 && stride <= MAX_STRIDE && STRIDE_RULES.get(`${mode} ${filter}`)?.(stride, count))) {
    packing.fail(
      `mode ${describeValue(mode)} and filter ${describeValue(filter)} do not fit ${count} x ${stride} bytes`,
    );
  }
  allowance.spend(3 * count * stride + packed.length, packing);
  if (count * stride > MAX_UNPACKED_BYTES) packing.fail("it unpacks to more than the limit of 1 GiB", "too-large");

  const { MeshoptDecoder } = await import("meshoptimizer/decoder");
  await MeshoptDecoder.ready;
  const decode = (withFilter: string): Uint8Array => {
    const bytes = new Uint8Array(count * stride);
    try {
      MeshoptDecoder.decodeGltfBuffer(bytes, count, stride, packed, mode, withFilter);
    } catch {
      packing.fail("the compressed data is damaged");
    }
    return bytes;
  };
  if (filter !== "EXPONENTIAL") return { bytes: decode(filter) };
  // Before this filter, a number is a 24-bit integer and then the power of two that it counts in.
  const unfiltered = viewOf(decode("NONE"));
  return { bytes: decode(filter), stepAt: (offset) => 2 ** unfiltered.getInt8(offset | 3) };
}
