import { free, reallocate } from "./host";

export const LIST_BYTES = 12;

/** A growing array of equal records. All zeros is an empty list. Pushing may move the records. */
@unmanaged
export class List {
  data: usize;
  length: u32;
  capacity: u32;

  /** Adds a record of unspecified content and returns its address. @inline */
  push(recordBytes: u32): usize {
    if (this.length === this.capacity) this.grow(recordBytes);
    return this.data + this.length++ * recordBytes;
  }

  /** @inline */
  at(index: u32, recordBytes: u32): usize {
    return this.data + index * recordBytes;
  }

  grow(recordBytes: u32): void {
    const capacity = max<u32>(256, 2 * this.capacity);
    this.data = reallocate(this.data, f64(capacity) * f64(recordBytes));
    this.capacity = capacity;
  }

  release(): void {
    free(this.data);
    this.data = 0;
    this.length = 0;
    this.capacity = 0;
  }
}
