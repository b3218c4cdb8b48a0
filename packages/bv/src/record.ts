// Volumes in the shared memory, in the layout of assembly/volume-record.ts.
import { heap, type Scratch, withScratch } from "@unclash/wasm";
import { type Form, formOf } from "./form.js";
import { kernel } from "./generated/volume-pair.js";
import type { Volume } from "./volume.js";

const SOLIDS: readonly Form["solid"][] = ["sphere", "cylinder", "box", "polytope"];

/** A multiple of 8. */
export function recordBytes(volume: Volume): number {
  const { solid, corners } = formOf(volume);
  return kernel().recordBytes(solid === "polytope" ? corners.length / 3 : 0);
}

export function writeRecord(address: number, volume: Volume): void {
  const { solid, centre, axes, half, corners } = formOf(volume);
  heap.u8.fill(0, address, address + recordBytes(volume));
  heap.f64.set([...axes.flat(), ...centre, 1], address / 8);
  withScratch((scratch: Scratch): void => {
    const list = solid === "polytope" ? scratch.copy(corners) : 0;
    kernel().fillBody(address, SOLIDS.indexOf(solid), half[0], half[1], half[2], list, corners.length / 3);
  });
}
