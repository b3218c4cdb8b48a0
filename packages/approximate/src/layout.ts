// An approximation in the shared memory: a table of placed nodes as in assembly/placed.ts, then the volumes' records.

import { axesOf, formOf, fromAxes, recordBytes, writeRecord } from "@unclash/bv/internal";
import { add, length, UnclashError, type Vec3 } from "@unclash/math";
import { refuseArgument } from "@unclash/math/internal";
import { allocate, Block, heap } from "@unclash/wasm";
import type { ApproximationCopy, ApproximationNode } from "./node.js";

/** One use of a node. */
export interface Instance {
  readonly node: number;
  readonly level: number;
  readonly copy: ApproximationCopy | undefined;
  /** Its children are the next so many from here in the list. */
  firstChild: number;
}

const PLACED_BYTES = 168;
const MAX_INSTANCES = 1_000_000;

/** Level by level, the root first. */
export function listInstances(nodes: readonly ApproximationNode[]): Instance[] {
  const instances: Instance[] = [{ node: 0, level: 0, copy: undefined, firstChild: 0 }];
  for (const parent of instances) {
    parent.firstChild = instances.length;
    for (const { node, copy } of nodes[parent.node].children) {
      if (copy && parent.copy) refuseArgument("a copy of a part cannot hold a copy");
      instances.push({ node, level: parent.level + 1, copy: copy ?? parent.copy, firstChild: 0 });
    }
    if (instances.length > MAX_INSTANCES) {
      throw new UnclashError("too-large", `an approximation may place ${MAX_INSTANCES} volumes at most`);
    }
  }
  return instances;
}

function radiusOf({ volume }: ApproximationNode): number {
  const { solid, half, corners } = formOf(volume);
  let radius = solid === "sphere" ? half[0] : solid === "cylinder" ? Math.hypot(half[0], half[2]) : 0;
  for (let at = 0; at < corners.length; at += 3) radius = Math.max(radius, length(corners.subarray(at, at + 3)));
  return radius * (1 + 1e-14);
}

export function writeLayout(
  nodes: readonly ApproximationNode[],
  instances: readonly Instance[],
): [Block, bytes: number] {
  let bytes = PLACED_BYTES * instances.length;
  const offsets = nodes.map(({ volume }: ApproximationNode): number => {
    bytes += recordBytes(volume);
    return bytes - recordBytes(volume);
  });
  const radii = nodes.map(radiusOf);
  const block = new Block(allocate(bytes), "approximation");
  for (const [k, { volume }] of nodes.entries()) writeRecord(block.address + offsets[k], volume);
  for (const [k, { node, level, copy, firstChild }] of instances.entries()) {
    const { volume, excess, shortfall, children } = nodes[node];
    const form = formOf(volume);
    const turn = copy && axesOf(copy.rotation);
    const centre = turn ? add(fromAxes(turn, form.centre), copy.position) : form.centre;
    const axes = form.axes.flatMap((axis: Vec3): Vec3 => (turn ? fromAxes(turn, axis) : axis));
    const at = block.address + PLACED_BYTES * k;
    heap.u32.set([block.address + offsets[node], firstChild, children.length, level], at / 4);
    heap.f64.set([excess, shortfall, radii[node], ...centre, ...axes, ...centre, 1], at / 8 + 2);
  }
  return [block, bytes];
}
