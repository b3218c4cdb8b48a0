import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { writeGlb } from "@unclash/io";
import { boxMesh } from "@unclash/mesh";
import { afterAll } from "vitest";

const cube = boxMesh([1, 1, 1]);

export function node(name, [x, y = 0, z = 0], mesh = cube) {
  return { name, mesh, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1] };
}

/** A folder that goes when the tests are over. */
export function createFolder() {
  const folder = mkdtempSync(join(tmpdir(), "unclash-check-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const at = (name) => join(folder, name);
  const file = (name, data) => {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), data);
    return at(name);
  };
  return { folder, at, file, model: async (name, nodes) => file(name, await writeGlb(nodes)) };
}
