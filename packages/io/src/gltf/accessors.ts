import { describeValue } from "@unclash/math";
import { type GLTF, MathUtils, PlatformIO } from "#gltf-transform";
import type { Allowance } from "./allowance.js";
import type { Entry } from "./entry.js";
import type { View } from "./views.js";

/** The numbers of an entry of "accessors". All are finite. */
export interface Numbers {
  readonly values: ArrayLike<number>;
  /** The spacing of the grid that they were rounded to; 0 for plain float32. */
  readonly step: number;
}

export type ElementType = keyof typeof WIDTHS;
export type AccessorReader = (accessor: Entry, type: ElementType) => Promise<Numbers>;

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4 } as const;
const FLOAT = 5126;
const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, [FLOAT]: 4 };
/** A number as the file has it, as we keep it, and its share of the tables that index it. */
const BYTES_PER_NUMBER = 16;
const MAX_NUMBERS = 2 ** 28;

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

export function accessorReader(readView: (view: Entry) => Promise<View>, allowance: Allowance): AccessorReader {
  const read = new Map<Entry, Numbers>();
  return async (accessor, type) => {
    const found = accessor.text("type");
    if (found !== type) accessor.fail(`its type must be ${type} for this use, not ${describeValue(found)}`);
    const numbers = read.get(accessor) ?? (await decode(accessor, type, readView, allowance));
    read.set(accessor, numbers);
    return numbers;
  };
}

/** What a whole number of an accessor stands for, as a function; `(1)` is the step of its grid. */
export function integerScale(accessor: Entry): ((value: number) => number) | undefined {
  const componentType = accessor.count("componentType") as GLTF.AccessorComponentType;
  if (componentType === FLOAT) return undefined;
  if (!accessor.isTrue("normalized") || componentBytes(accessor) === 4) return (value) => value;
  return (value) => MathUtils.decodeNormalizedInt(value, componentType);
}

/**
 * glTF Transform trusts a file's counts and offsets, and unpacks all of it at once. So it gets one accessor at a time,
 * as a file of its own that holds only what has been checked.
 */
async function decode(
  accessor: Entry,
  type: ElementType,
  readView: (view: Entry) => Promise<View>,
  allowance: Allowance,
): Promise<Numbers> {
  const count = accessor.count("count");
  const elementBytes = WIDTHS[type] * componentBytes(accessor);
  const resources: Record<string, Uint8Array<ArrayBuffer>> = {};
  const buffers: GLTF.IBuffer[] = [];
  const bufferViews: GLTF.IBufferView[] = [];
  let step = 0;

  const locate = async (entry: Entry, items: number, itemBytes: number) => {
    const viewEntry = entry.follow("bufferView", "bufferViews");
    const { bytes, stepAt } = await readView(viewEntry);
    const byteOffset = entry.count("byteOffset", 0);
    const byteStride = viewEntry.count("byteStride", 0) || itemBytes;
    if (byteStride < itemBytes) viewEntry.fail(`its stride is ${byteStride} bytes, but an item has ${itemBytes}`);
    if (byteOffset + (items && (items - 1) * byteStride + itemBytes) > bytes.length) {
      entry.fail(`it claims ${items} items from byte ${byteOffset}, but its buffer view has ${bytes.length} bytes`);
    }
    allowance.spend(items * WIDTHS[type] * BYTES_PER_NUMBER, entry);
    for (let item = 0; stepAt && item < items; item++) {
      for (let at = 0; at < itemBytes; at += 4) step = Math.max(step, stepAt(byteOffset + item * byteStride + at));
    }
    const bufferView = bufferViews.length;
    resources[`view${bufferView}`] = bytes as Uint8Array<ArrayBuffer>;
    buffers.push({ uri: `view${bufferView}`, byteLength: bytes.length });
    bufferViews.push({ buffer: bufferView, byteLength: bytes.length, byteStride });
    return { bufferView, byteOffset };
  };

  const componentType = accessor.count("componentType") as GLTF.AccessorComponentType;
  const checked: GLTF.IAccessor = { type, count, componentType };
  const accessors = [checked];
  if (accessor.has("bufferView")) Object.assign(checked, await locate(accessor, count, elementBytes));
  else allowance.spend(count * WIDTHS[type] * BYTES_PER_NUMBER, accessor);
  if (count * WIDTHS[type] > MAX_NUMBERS) accessor.fail(`it has more than ${MAX_NUMBERS} numbers`, "too-large");
  if (accessor.has("sparse")) {
    const sparse = accessor.child("sparse");
    const [changes, indices] = [sparse.count("count"), sparse.child("indices")];
    checked.sparse = {
      count: changes,
      indices: {
        componentType: indices.count("componentType") as GLTF.AccessorComponentType,
        ...(await locate(indices, changes, componentBytes(indices))),
      },
      values: await locate(sparse.child("values"), changes, elementBytes),
    };
    accessors.push({ type: "SCALAR", count: changes, ...checked.sparse.indices });
  }

  const json = { asset: { version: "2.0" }, buffers, bufferViews, accessors };
  const document = await new SealedIO().readJSON({ json, resources });
  const [values, changed = []] = document
    .getRoot()
    .listAccessors()
    .map((item) => item.getArray() as ArrayLike<number> & Iterable<number>);
  for (const index of changed) {
    if (!(index >= 0 && index < count)) accessor.fail(`sparse index ${index} is out of range: it has ${count} items`);
  }
  const scale = integerScale(accessor);
  if (scale)
    return { values: accessor.isTrue("normalized") ? Float64Array.from(values).map(scale) : values, step: scale(1) };
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) accessor.fail(`item ${Math.floor(i / WIDTHS[type])} is not finite (${values[i]})`);
  }
  return { values, step };
}

function componentBytes(entry: Entry): number {
  const type = entry.count("componentType");
  return COMPONENT_BYTES[type] ?? entry.fail(`${type} is not a component type of glTF 2.0`);
}
