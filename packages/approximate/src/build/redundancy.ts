// A leaf is redundant when each of its chunks is already served by another leaf's volume.

import type { Volume } from "@unclash/bv";
import { boxAround, cornersAround, furthestFrom, WORLD_AXES } from "@unclash/bv/internal";
import { UnclashError, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import type { Chunk } from "./chunk.js";
import { leastBy, rankBy } from "./decompose.js";
import type { Leaf } from "./leaves.js";
import type { Part } from "./parts.js";

export interface FinalLeaf {
  readonly part: Part;
  readonly volume: Volume;
  readonly chunks: Chunk[];
  error: number;
}

const MAX_HOSTS = 6;
/** It holds the ball of radius 1/2. */
const TETRAHEDRON: readonly Vec3[] = [
  [1, 1, 1],
  [1, -1, -1],
  [-1, 1, -1],
  [-1, -1, 1],
];

/**
 * An outer volume serves the chunks that it holds. An inner one serves those that are within both leaves' errors, and
 * the nearest also takes those that have no volume of their own.
 */
export function dropRedundant(leaves: readonly Leaf[], inner: boolean): FinalLeaf[] {
  const finals = leaves.flatMap(({ piece, volume, error }: Leaf): FinalLeaf[] =>
    volume ? [{ part: piece.part, volume, chunks: [...piece.chunks], error }] : [],
  );
  const boxes = new Map(finals.map((leaf: FinalLeaf) => [leaf, boxAround(cornersAround(leaf.volume), WORLD_AXES)]));
  const hostsOf = ({ points }: Chunk, part: Part, self?: FinalLeaf): FinalLeaf[] => {
    const point = pointAt(points, 0);
    const gap = (host: FinalLeaf): number => {
      const { centre, half } = boxes.get(host) as { centre: Vec3; half: Vec3 };
      return Math.max(...point.map((x: number, k: number): number => Math.abs(x - centre[k]) - half[k]));
    };
    return rankBy(
      finals.filter((host: FinalLeaf): boolean => host !== self && host.part === part),
      gap,
      MAX_HOSTS,
    );
  };
  const adopt = (host: FinalLeaf, chunk: Chunk): void => {
    host.chunks.push(chunk);
    if (inner) host.error = Math.max(host.error, furthestFrom(host.volume, chunk.points) + host.part.padding);
  };

  for (const { piece, volume } of leaves) {
    for (const chunk of volume ? [] : piece.chunks) {
      const hosts = hostsOf(chunk, piece.part);
      if (hosts.length === 0)
        throw new UnclashError("invalid-shape", "the solid is too thin for a volume to fit inside");
      adopt(
        leastBy(hosts, (host: FinalLeaf): number => furthestFrom(host.volume, chunk.points)),
        chunk,
      );
    }
  }
  for (const leaf of [...finals]) {
    const { part, chunks } = leaf;
    const serves = (host: FinalLeaf, { points }: Chunk): boolean => {
      const worst = Math.min(host.error, leaf.error);
      if (inner) return furthestFrom(host.volume, points, worst) + part.padding <= worst;
      // What the triangles stand for may lie beyond them by the padding, so the host must hold that too.
      const shifted = (x: number, y: number, z: number): Float64Array =>
        points.map((value: number, at: number): number => value + 2 * part.padding * [x, y, z][at % 3]);
      const holds = (cloud: Float64Array): boolean => furthestFrom(host.volume, cloud, 0) === 0;
      return holds(points) && TETRAHEDRON.every((corner: Vec3): boolean => holds(shifted(...corner)));
    };
    const hosts: FinalLeaf[] = [];
    for (const chunk of chunks) {
      const host = hostsOf(chunk, part, leaf).find((other: FinalLeaf): boolean => serves(other, chunk));
      if (!host) break;
      hosts.push(host);
    }
    if (hosts.length < chunks.length) continue;
    for (const [k, host] of hosts.entries()) adopt(host, chunks[k]);
    finals.splice(finals.indexOf(leaf), 1);
  }
  return finals;
}
