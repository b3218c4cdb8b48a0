import { describeValue } from "@unclash/math/internal";
import type { GLTF } from "#gltf-transform";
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
interface Component {
  readonly array: {
    readonly BYTES_PER_ELEMENT: number;
    new (buffer: ArrayBuffer): ArrayLike<number> & Iterable<number>;
  };
  /** The whole number that stands for 1 in a normalised accessor. */
  readonly one?: number;
}

const COMPONENTS: Record<number, Component> = {
  5120: { array: Int8Array, one: 127 },
  5121: { array: Uint8Array, one: 255 },
  5122: { array: Int16Array, one: 32767 },
  5123: { array: Uint16Array, one: 65535 },
  5125: { array: Uint32Array },
  [FLOAT]: { array: Float32Array },
};
/** A number as the file has it, as we keep it, and its share of the tables that index it. */
const BYTES_PER_NUMBER = 16;
const MAX_NUMBERS = 2 ** 28;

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
  if (accessor.count("componentType") === FLOAT) return undefined;
  const { one } = componentOf(accessor);
  return one && accessor.isTrue("normalized") ? (value) => Math.max(-1, value / one) : (value) => value;
}

async function decode(
  accessor: Entry,
  type: ElementType,
  readView: (view: Entry) => Promise<View>,
  allowance: Allowance,
): Promise<Numbers> {
  const count = accessor.count("count");
  const elementBytes = WIDTHS[type] * componentBytes(accessor);
  const views: { bytes: Uint8Array; byteStride: number }[] = [];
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
    return { bufferView: views.push({ bytes, byteStride }) - 1, byteOffset };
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

  const isContiguous = !checked.sparse && views[0]?.byteStride === elementBytes;
  const start = checked.byteOffset ?? 0;
  const [values, changed = []] = isContiguous
    ? [
        new (componentOf(accessor).array)(
          new Uint8Array(views[0].bytes.subarray(start, start + count * elementBytes)).buffer,
        ),
      ]
    : await (await import("./scattered.js")).gather(accessors, views);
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

function componentOf(entry: Entry): Component {
  const type = entry.count("componentType");
  return COMPONENTS[type] ?? entry.fail(`${type} is not a component type of glTF 2.0`);
}

function componentBytes(entry: Entry): number {
  return componentOf(entry).array.BYTES_PER_ELEMENT;
}
