import type { ErrorCode } from "@unclash/math";
import { describeValue } from "@unclash/math/internal";
import { fileError } from "../file.js";

/** An object in a glTF file's JSON. Each field is checked as it is read, and an error says where it is. */
export class Entry {
  private readonly fields: Record<string, unknown>;
  private readonly fileName: string;
  /** Such as "meshes[2].primitives[0]"; "" for the whole. */
  private readonly place: string;
  private readonly root: Entry;
  private items: Map<string, Entry> | undefined;

  constructor(value: unknown, fileName: string, place = "", root?: Entry) {
    this.fileName = fileName;
    this.place = place;
    this.root = root ?? this;
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      this.fail(`expected an object, but found ${describeValue(value)}`);
    }
    this.fields = value as Record<string, unknown>;
  }

  fail(cause: string, code?: ErrorCode): never {
    throw fileError(this.fileName, this.place ? `${this.place}: ${cause}` : cause, code);
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  isTrue(key: string): boolean {
    return this.get(key) === true;
  }

  /** "" if it is missing. */
  text(key: string): string {
    const value = this.get(key) ?? "";
    return typeof value === "string" || typeof value === "number" ? String(value) : this.refuse(key, "text", value);
  }

  /** A whole number that is not negative. Required, unless there is a `fallback`. */
  count(key: string, fallback?: number): number {
    const value = this.get(key) ?? fallback;
    if (!Number.isSafeInteger(value) || (value as number) < 0) this.refuse(key, "a whole number, 0 or more", value);
    return value as number;
  }

  /** Finite numbers: exactly `length` of them, if that is given. */
  numbers(key: string, length?: number): number[] | undefined {
    if (!this.has(key)) return undefined;
    const list = this.list(key);
    if (list.length !== (length ?? list.length) || !list.every(Number.isFinite)) {
      this.fail(`"${key}" must be ${length ?? "all"} finite numbers`);
    }
    return list as number[];
  }

  /** Empty if it is missing. */
  list(key: string): unknown[] {
    const value = this.get(key) ?? [];
    return Array.isArray(value) ? value : this.refuse(key, "a list", value);
  }

  child(key: string): Entry {
    return this.wrap(this.get(key), key);
  }

  children(key: string): Entry[] {
    return this.list(key).map((_, index) => this.item(key, index));
  }

  extension(name: string): Entry | undefined {
    const extensions = this.has("extensions") ? this.child("extensions") : undefined;
    return extensions?.has(name) ? extensions.child(name) : undefined;
  }

  /** The item of the file's `table` that `key` gives the number of. One item is always the same object. */
  follow(key: string, table: string): Entry {
    return this.lookUp(key, this.get(key), table);
  }

  followAll(key: string, table: string): Entry[] {
    return this.list(key).map((index) => this.lookUp(key, index, table));
  }

  private lookUp(key: string, index: unknown, table: string): Entry {
    const { length } = this.root.list(table);
    if (!Number.isInteger(index) || !((index as number) >= 0 && (index as number) < length)) {
      this.refuse(key, `the number of one of the file's ${length} ${table}`, index);
    }
    return this.root.item(table, index as number);
  }

  private item(key: string, index: number): Entry {
    const label = `${key}[${index}]`;
    this.items ??= new Map();
    const item = this.items.get(label) ?? this.wrap(this.list(key)[index], label);
    this.items.set(label, item);
    return item;
  }

  private wrap(value: unknown, label: string): Entry {
    return new Entry(value, this.fileName, this.place ? `${this.place}.${label}` : label, this.root);
  }

  private get(key: string): unknown {
    return this.fields[key] ?? undefined;
  }

  private refuse(key: string, expected: string, value: unknown): never {
    const found = typeof value === "object" ? (Array.isArray(value) ? "a list" : "an object") : describeValue(value);
    this.fail(value === undefined ? `"${key}" is missing` : `"${key}" must be ${expected}, not ${found}`);
  }
}

/** Wraps `make` so that it runs once for each entry. */
export function once<T>(make: (entry: Entry) => T): (entry: Entry) => T {
  const made = new Map<Entry, T>();
  return (entry) => {
    if (!made.has(entry)) made.set(entry, make(entry));
    return made.get(entry) as T;
  };
}
