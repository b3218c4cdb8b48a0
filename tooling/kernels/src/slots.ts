import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { KERNEL_SLOT_BYTES, KERNEL_SLOT_COUNT } from "../../../packages/wasm/src/layout.js";

export const PACKAGES_FOLDER: string = join(import.meta.dirname, "../../../packages");

/** The addresses that a kernel's static data may use. */
export function slotRange(slot: number): { start: number; end: number } {
  if (!Number.isInteger(slot) || slot < 1 || slot >= KERNEL_SLOT_COUNT) {
    throw new Error(`a kernel's slot must be from 1 to ${KERNEL_SLOT_COUNT - 1}, not ${slot}`);
  }
  return { start: slot * KERNEL_SLOT_BYTES, end: (slot + 1) * KERNEL_SLOT_BYTES };
}

/** Two kernels in one slot would overwrite each other's tables at run time. */
export function checkSlotsAreUnique(): void {
  const owners = new Map<number, string>();
  const folders = ["../packages", "../apps"].flatMap((parent: string): string[] =>
    readdirSync(join(PACKAGES_FOLDER, parent)).map((name: string): string => `${parent}/${name}`),
  );
  for (const folder of folders) {
    const file = join(PACKAGES_FOLDER, folder, "package.json");
    if (!existsSync(file)) continue;
    const kernels: Record<string, number> = JSON.parse(readFileSync(file, "utf8")).kernels ?? {};
    for (const [name, slot] of Object.entries(kernels)) {
      if (owners.has(slot)) throw new Error(`${folder}/${name} and ${owners.get(slot)} both claim slot ${slot}`);
      owners.set(slot, `${folder}/${name}`);
    }
  }
}
