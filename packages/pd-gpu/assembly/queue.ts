// Cells, nearest to the origin first: a binary heap over a pool of blocks in a few sizes.
import { List } from "@unclash/wasm/assembly/list";
import { CELL_BYTES, Cell } from "./cell";

export const QUEUE_BYTES = 128;

/** The pool's unit. A cell takes as many in a row as it needs. */
const UNIT_BYTES: u32 = 256;
const SIZES = (CELL_BYTES + UNIT_BYTES - 1) / UNIT_BYTES;
const ENTRY_BYTES = 16;

/** All zeros is an empty queue. The fields are a list of heap entries, the pool, and a free chain for each size. */
@unmanaged
export class Queue {
  /** An entry is the cell's `near` and the number of its first unit. @inline */
  private entries(): List {
    return changetype<List>(this);
  }

  /** @inline */
  private pool(): List {
    return changetype<List>(changetype<usize>(this) + 16);
  }

  /** Holds 1 + the first unit of a free block for such a cell, or 0; each free block starts with the same. @inline */
  private freeChain(cell: Cell): usize {
    return changetype<usize>(this) + 32 + 4 * ((cell.byteLength() - 1) / UNIT_BYTES);
  }

  /** @inline */
  isEmpty(): bool {
    return this.entries().length === 0;
  }

  /** The least `near` of any cell. */
  nearest(): f64 {
    return this.isEmpty() ? Infinity : load<f64>(this.entries().data);
  }

  clear(): void {
    this.entries().length = 0;
    this.pool().length = 0;
    memory.fill(changetype<usize>(this) + 32, 0, 4 * SIZES);
  }

  release(): void {
    this.clear();
    this.entries().release();
    this.pool().release();
  }

  /** @inline */
  reservedBytes(): f64 {
    return f64(this.pool().capacity) * UNIT_BYTES;
  }

  push(cell: Cell): void {
    const pool = this.pool();
    let unit = load<u32>(this.freeChain(cell)) - 1;
    if (unit !== u32.MAX_VALUE) store<u32>(this.freeChain(cell), load<u32>(pool.at(unit, UNIT_BYTES)));
    else {
      unit = pool.length;
      for (let bytes: u32 = 0; bytes < cell.byteLength(); bytes += UNIT_BYTES) pool.push(UNIT_BYTES);
    }
    changetype<Cell>(pool.at(unit, UNIT_BYTES)).copy(cell);

    const entries = this.entries();
    let at = entries.length;
    entries.push(ENTRY_BYTES);
    for (; at > 0 && load<f64>(entries.at((at - 1) >> 1, ENTRY_BYTES)) > cell.near; at = (at - 1) >> 1) {
      v128.store(entries.at(at, ENTRY_BYTES), v128.load(entries.at((at - 1) >> 1, ENTRY_BYTES)));
    }
    store<f64>(entries.at(at, ENTRY_BYTES), cell.near);
    store<u32>(entries.at(at, ENTRY_BYTES), unit, 8);
  }

  pop(out: Cell): void {
    const entries = this.entries();
    const unit = load<u32>(entries.data, 8);
    const block = this.pool().at(unit, UNIT_BYTES);
    out.copy(changetype<Cell>(block));
    store<u32>(block, load<u32>(this.freeChain(out)));
    store<u32>(this.freeChain(out), unit + 1);

    const last = v128.load(entries.at(--entries.length, ENTRY_BYTES));
    let at: u32 = 0;
    for (let child: u32 = 1; child < entries.length; child = 2 * at + 1) {
      const sibling = min(child + 1, entries.length - 1);
      if (load<f64>(entries.at(sibling, ENTRY_BYTES)) < load<f64>(entries.at(child, ENTRY_BYTES))) child = sibling;
      if (load<f64>(entries.at(child, ENTRY_BYTES)) >= f64x2.extract_lane(last, 0)) break;
      v128.store(entries.at(at, ENTRY_BYTES), v128.load(entries.at(child, ENTRY_BYTES)));
      at = child;
    }
    v128.store(entries.at(at, ENTRY_BYTES), last);
  }
}
