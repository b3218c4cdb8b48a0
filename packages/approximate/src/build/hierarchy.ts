// The levels above the leaves, from the bottom up: the two clusters with the least ball around them are joined.

import type { Volume, VolumeKind } from "@unclash/bv";
import { cornersAround, formOf, fromAxes, moveVolume, rotationOf, volumeFitter } from "@unclash/bv/internal";
import { add, length, scale, subtract, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import type { ApproximationChild, ApproximationCopy, ApproximationNode } from "../node.js";
import type { Chunk } from "./chunk.js";
import { leastBy } from "./decompose.js";
import type { Field, Frame } from "./field.js";
import { costOf } from "./leaves.js";
import type { Part, PartCopy, Source } from "./parts.js";
import { joinPoints } from "./piece.js";
import { between } from "./random.js";
import type { FinalLeaf } from "./redundancy.js";

interface Cluster {
  /** Their hull holds all the leaves' volumes. */
  readonly points: Float64Array;
  readonly centre: Vec3;
  readonly radius: number;
  readonly leaf?: FinalLeaf;
  /** A copy is no node: it stands for its one child, moved. */
  readonly copy?: PartCopy;
  /** The top of a repeated part, whose bounds must not lean on the rest of the shape. */
  part?: Part;
  children: Cluster[];
}

/** Above the leaves, the time to test a volume counts for more than its tightness. */
const PLAIN_KINDS: readonly VolumeKind[] = ["sphere", "aabb", "obb", "cylinder"];
/** Errors above the leaves only serve queries that stop early, so they are proven no finer than this share of a radius. */
const COARSENESS = 0.15;

function leafCluster(leaf: FinalLeaf): Cluster {
  const { centre, half, solid } = formOf(leaf.volume);
  const radius = solid === "sphere" ? half[0] : length(half);
  return { points: cornersAround(leaf.volume), centre, radius, leaf, children: [] };
}

function copyCluster(original: Cluster, copy: PartCopy): Cluster {
  const move = (point: Vec3): Vec3 => add(fromAxes(copy.axes, point), copy.shift);
  const points = new Float64Array(original.points.length);
  for (let k = 0; k < points.length / 3; k++) points.set(move(pointAt(original.points, k)), 3 * k);
  return { points, centre: move(original.centre), radius: original.radius, copy, children: [original] };
}

function jointRadius({ centre: p, radius: r }: Cluster, { centre: q, radius: s }: Cluster): number {
  return Math.max(r, s, (r + s + Math.sqrt((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2 + (p[2] - q[2]) ** 2)) / 2);
}

/** Follows a chain of nearest neighbours until two choose each other. */
function gather(clusters: readonly Cluster[]): Cluster {
  let open = [...clusters];
  const chain: Cluster[] = [];
  while (open.length > 1) {
    if (chain.length === 0) chain.push(open[0]);
    const [a, before] = [chain[chain.length - 1], chain.at(-2)];
    const cost = (other: Cluster): number =>
      other === a ? Infinity : jointRadius(a, other) + (a.radius + other.radius) / 8;
    const b = leastBy(open, cost);
    if (!before || (cost(b) < cost(before) && !chain.includes(b))) {
      chain.push(b);
      continue;
    }
    chain.length -= 2;
    const radius = jointRadius(a, before);
    const share = Math.min(1, (radius - a.radius) / (length(subtract(a.centre, before.centre)) + 1e-300));
    const points = joinPoints([a.points, before.points]);
    open = open.filter((other: Cluster): boolean => other !== a && other !== before);
    open.push({ points, centre: between(a.centre, before.centre, share), radius, children: [a, before] });
  }
  return open[0];
}

/** Each cluster that is a node once, with every parent before its children. */
function listNodes(root: Cluster): Cluster[] {
  const finished = new Set<Cluster>();
  const visit = (cluster: Cluster): void => {
    if (finished.has(cluster)) return;
    for (const child of cluster.children.toReversed()) visit(child);
    if (!cluster.copy) finished.add(cluster);
  };
  visit(root);
  return [...finished].reverse();
}

/** Dissolves the nodes that prune least, those nearly as large as their parents, until at most `most` are left. */
function thinOut(root: Cluster, most: number): void {
  let nodes = listNodes(root);
  const isSpare = ({ leaf, copy, part }: Cluster): boolean => !(leaf || copy || part);
  while (nodes.length > most) {
    const pairs = nodes.flatMap((parent: Cluster): Cluster[][] =>
      parent.children.filter(isSpare).map((child: Cluster): Cluster[] => [parent, child]),
    );
    const [parent, child] = leastBy(
      pairs,
      ([above, below]: Cluster[]): number =>
        (1.2 - (below.radius / above.radius) ** 2) * (above.children.length + below.children.length),
    );
    parent.children.splice(parent.children.indexOf(child), 1, ...child.children);
    nodes = nodes.filter((node: Cluster): boolean => node !== child);
  }
}

function facesOf(chunks: readonly Chunk[]): Uint32Array {
  const faces = new Set<number>();
  for (const { triangles } of chunks) for (let at = 3; at < triangles.length; at += 4) faces.add(triangles[at]);
  return Uint32Array.from(faces).sort();
}

function copyInShape({ axes, shift, faces }: PartCopy, { centre, diagonal }: Frame): ApproximationCopy {
  const position = add(subtract(centre, fromAxes(axes, centre)), scale(shift, diagonal));
  return { position, rotation: rotationOf(axes), faces };
}

/** At most `maxNodes` nodes in the shape's frame, the root first. */
export function buildHierarchy(
  leaves: readonly FinalLeaf[],
  source: Source,
  { maxNodes, kinds, inner }: { maxNodes: number; kinds: readonly VolumeKind[]; inner: boolean },
): ApproximationNode[] {
  const owners = new Map<Cluster, Part>();
  const tops = [...new Set(leaves.map((leaf: FinalLeaf): Part => leaf.part))].flatMap((part: Part): Cluster[] => {
    const own = leaves.filter((leaf: FinalLeaf): boolean => leaf.part === part).map(leafCluster);
    if (part.copies.length === 0) return own;
    const top = Object.assign(gather(own), { part });
    for (const cluster of listNodes(top)) owners.set(cluster, part);
    return [top, ...part.copies.map((copy: PartCopy): Cluster => copyCluster(top, copy))];
  });
  const root = gather(tops);
  thinOut(root, maxNodes);

  const plain = kinds.filter((kind: VolumeKind): boolean => PLAIN_KINDS.includes(kind));
  const padding = Math.max(...leaves.map((leaf: FinalLeaf): number => leaf.part.padding));
  const enclose = ({ points, radius }: Cluster, field: Field): [Volume, number] => {
    const fit = volumeFitter(points, { padding: source.rounding, tolerance: radius / 20 });
    const volume = leastBy((plain.length > 0 ? plain : kinds).map(fit), (own: Volume): number =>
      costOf(own, radius / 20),
    );
    return [volume, field.proveExcess(volume, COARSENESS * radius) + padding];
  };
  const shortfallOf = ({ leaf, children }: Cluster): number =>
    !inner ? 0 : (leaf?.error ?? Math.max(...children.map(shortfallOf)));
  const clusters = listNodes(root);
  const places = new Map(clusters.map((cluster: Cluster, place: number): [Cluster, number] => [cluster, place]));
  const { centre, diagonal } = source.frame;
  const linkTo = (child: Cluster): ApproximationChild => {
    const node = places.get(child.copy ? child.children[0] : child) as number;
    return child.copy ? { node, copy: copyInShape(child.copy, source.frame) } : { node };
  };
  return clusters.map((cluster: Cluster): ApproximationNode => {
    const { leaf, children } = cluster;
    const { field } = owners.get(cluster) ?? source;
    const [volume, excess] = leaf ? [leaf.volume, inner ? 0 : leaf.error] : enclose(cluster, field);
    return {
      volume: moveVolume(volume, centre, diagonal),
      excess: excess * diagonal,
      shortfall: shortfallOf(cluster) * diagonal,
      children: children.map(linkTo),
      faces: facesOf(leaf?.chunks ?? []),
    };
  });
}
