// The shapes that were made from each geometry: of its draw ranges, its deformations, its stretches and its unions.
import type { Shape } from "@unclash/core";
import type { BufferGeometry } from "three";

/** A geometry keeps this many shapes, or all that its last two queries used if those are more. */
const KEPT_SHAPES = 8;

let currentQuery = 0;
let entryCount = 0;

/** No shape that is fetched from now on is evicted before the next call. */
export function beginQuery(): void {
  currentQuery++;
}

export class Entry {
  readonly id: number = ++entryCount;
  readonly shape: Shape;
  readonly store: Store;
  lastQuery: number = currentQuery;
  readonly #key: string;
  readonly #sources: readonly Entry[];
  readonly #derived: Set<Entry> = new Set();
  #isOpen: boolean | undefined;

  constructor(shape: Shape, store: Store, key: string, sources: readonly Entry[]) {
    this.shape = shape;
    this.store = store;
    this.#key = key;
    this.#sources = sources;
    for (const source of sources) source.#derived.add(this);
  }

  get isOpen(): boolean {
    this.#isOpen ??= this.shape.shells.some(({ kind }): boolean => kind === "surface");
    return this.#isOpen;
  }

  /** Frees the shape, and all that were made from it. */
  dispose(): void {
    this.shape.dispose();
    this.store.entries.delete(this.#key);
    for (const source of this.#sources) source.#derived.delete(this);
    for (const entry of this.#derived) entry.dispose();
  }
}

export class Store {
  readonly entries: Map<string, Entry> = new Map();
  /** The latest key that was found to have no triangles, and so no shape. */
  emptyKey: string | undefined;
  #stamp: readonly unknown[] = [];
  #lastQuery: number = 0;
  #previousQuery: number = 0;
  #trimmedIn: number = 0;

  /** Forgets every shape unless the stamp is the last one, item for item. */
  validate(stamp: readonly unknown[]): void {
    const old = this.#stamp;
    if (stamp.length !== old.length || stamp.some((item: unknown, at: number): boolean => item !== old[at]))
      this.clear();
    this.#stamp = stamp;
    if (this.#lastQuery !== currentQuery) [this.#previousQuery, this.#lastQuery] = [this.#lastQuery, currentQuery];
  }

  find(key: string): Entry | undefined {
    const entry = this.entries.get(key);
    if (entry) entry.lastQuery = currentQuery;
    return entry;
  }

  /** The shape under this key, made if need be. It lives no longer than any of its `sources`. */
  fetch(key: string, make: () => Shape, sources: readonly Entry[] = []): Entry {
    let entry = this.find(key);
    if (!entry) {
      this.#trim();
      entry = new Entry(make(), this, key, sources);
      this.entries.set(key, entry);
    }
    return entry;
  }

  clear(): void {
    this.emptyKey = undefined;
    for (const entry of this.entries.values()) entry.dispose();
  }

  #trim(): void {
    if (this.entries.size < KEPT_SHAPES || this.#trimmedIn === currentQuery) return;
    this.#trimmedIn = currentQuery;
    for (const entry of [...this.entries.values()].sort((p: Entry, q: Entry): number => p.lastQuery - q.lastQuery)) {
      if (this.entries.size < KEPT_SHAPES || entry.lastQuery >= this.#previousQuery) return;
      entry.dispose();
    }
  }
}

const stores = /* @__PURE__ */ new WeakMap<BufferGeometry, Store>();

function stampOf(geometry: BufferGeometry): unknown[] {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const stamp: unknown[] = [geometry.morphTargetsRelative];
  for (const attribute of [
    position,
    geometry.index,
    skinIndex,
    skinWeight,
    ...(geometry.morphAttributes.position ?? []),
  ]) {
    if (!attribute) stamp.push(undefined);
    else if ("data" in attribute) stamp.push(attribute, attribute.data, attribute.data.version, attribute.normalized);
    else stamp.push(attribute, attribute.version, attribute.normalized);
  }
  return stamp;
}

/** The geometry's shapes, without any that are out of date. */
export function storeOf(geometry: BufferGeometry): Store {
  let store = stores.get(geometry);
  if (!store) {
    const created = new Store();
    geometry.addEventListener("dispose", (): void => created.clear());
    stores.set(geometry, created);
    store = created;
  }
  store.validate(stampOf(geometry));
  return store;
}
