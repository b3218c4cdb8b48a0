// The points at which a near pair of pieces can stop the tool. One nearest point is not enough: a face would rock on it.
import type { Vec3 } from "@unclash/math";
import { type Frame, rotate } from "./frame.js";
import type { PiecePair } from "./pair.js";
import type { Face, Piece } from "./pieces.js";
import { Polygon } from "./polygon.js";

/** A point of the tool that is `gap` from the environment, along `normal`. All in the world. */
export interface Stop {
  readonly pair: PiecePair;
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly gap: number;
  /** The part of the coupling's stretch that it bears. */
  load: number;
}

/** Where no face looks along the pair's normal to within this cosine, the pieces meet at edges or corners. */
const FACING = 0.7;
/** Faces whose cosines differ by less are one face that rounding has split. */
const SAME_FACING = 1e-7;
/** Gaps that differ by less than this share are equal. */
const SAME_GAP = 1e-6;

/** The environment's frame. Minus zero keeps the arrays of the same kind as every other frame's, which is quicker. */
const WORLD: Frame = { position: [-0, -0, -0], rotation: [-0, -0, -0, 1] };

function bestFacing(piece: Piece, to: Vec3): number {
  let best = -Infinity;
  for (const { normal } of piece.faces()) {
    const facing = normal[0] * to[0] + normal[1] * to[1] + normal[2] * to[2];
    if (facing > best) best = facing;
  }
  return best;
}

/** The faces that look along `to` best, and those with an edge within `band` of the piece's end that way. */
function leadingFaces(piece: Piece, to: Vec3, best: number, band: number): Face[] {
  const level = band > 0 ? piece.reach(to[0], to[1], to[2]) - band : Infinity;
  const leading: Face[] = [];
  for (const face of piece.faces()) {
    const { normal, corners } = face;
    const facing = normal[0] * to[0] + normal[1] * to[1] + normal[2] * to[2];
    let count = facing >= best - SAME_FACING ? 2 : 0;
    for (let at = 0; at < corners.length && count < 2 && band > 0 && facing > 0; at += 3) {
      if (corners[at] * to[0] + corners[at + 1] * to[1] + corners[at + 2] * to[2] >= level) count++;
    }
    if (count === 2) leading.push(face);
  }
  return leading;
}

/** The stops of one step. */
export class StopList {
  stops: Stop[] = [];
  #frame: Frame = WORLD;
  #range: number = 0;
  #resting: number = 0;
  readonly #base: Polygon = new Polygon();
  readonly #above: Polygon = new Polygon();

  /** Starts a new list, of gaps up to `range`. `resting` is the gap that the tool rests at, if it bears a load. */
  begin(frame: Frame, range: number, resting: number): void {
    this.stops = [];
    this.#frame = frame;
    this.#range = range;
    this.#resting = resting;
  }

  /**
   * Adds a pair's nearest point, and the corners of what lies above its best placed face.
   *
   * A pair that is only near by the border of that face has a slanted normal, which would make the seam between two
   * pieces of one plane a kerb. So its nearest point is left out if it bears no load, and the face's plane already
   * parts the pieces by the resting gap.
   */
  add(pair: PiecePair): void {
    const frame = this.#frame;
    pair.measure(frame);
    const { ofTool, ofWall, normal, distance } = pair;
    const inTool = rotate(frame.rotation, [-normal[0], -normal[1], -normal[2]], -1);
    const toolFacing = bestFacing(ofTool, inTool);
    const wallFacing = bestFacing(ofWall, normal);
    let needsNearest = true;
    if (Math.max(toolFacing, wallFacing) >= FACING) {
      const onWall = wallFacing >= toolFacing - SAME_FACING;
      const band = this.#range - distance;
      const toolFaces = leadingFaces(ofTool, inTool, toolFacing, onWall ? band : 0);
      const wallFaces = leadingFaces(ofWall, normal, wallFacing, onWall ? 0 : band);
      for (const base of onWall ? wallFaces : toolFaces) {
        const out = onWall ? base.normal : rotate(frame.rotation, base.normal);
        const up: Vec3 = onWall ? out : [-out[0], -out[1], -out[2]];
        const least = this.#addAbove(pair, base, out, up, onWall ? toolFaces : wallFaces);
        needsNearest &&= least > distance * (1 + SAME_GAP);
        needsNearest &&= pair.isLoaded || pair.gapAlong(frame, up) < this.#resting * (1 - SAME_GAP);
      }
    }
    if (needsNearest) this.stops.push({ pair, point: pair.point, normal: [...normal], gap: distance, load: 0 });
  }

  /** `out` is the base's normal in the world, and is `up` itself if the base is the wall's. Returns the least gap. */
  #addAbove(pair: PiecePair, face: Face, out: Vec3, up: Vec3, others: readonly Face[]): number {
    const onWall = out === up;
    const baseFrame = onWall ? WORLD : this.#frame;
    const otherFrame = onWall ? this.#frame : WORLD;
    const base = this.#base;
    const above = this.#above;
    base.place(face.corners, baseFrame.rotation, baseFrame.position);
    const level = out[0] * base.corners[0] + out[1] * base.corners[1] + out[2] * base.corners[2];
    const first = this.stops.length;
    let least = Infinity;
    for (const other of others) {
      above.place(other.corners, otherFrame.rotation, otherFrame.position);
      above.clipTo(base, out);
      const { corners, end } = above;
      for (let at = 0; at < end; at += 3) {
        const gap = out[0] * corners[at] + out[1] * corners[at + 1] + out[2] * corners[at + 2] - level;
        if (gap > this.#range || gap <= 0) continue;
        least = Math.min(least, gap);
        const lift = onWall ? 0 : gap;
        const point: Vec3 = [
          corners[at] + lift * up[0],
          corners[at + 1] + lift * up[1],
          corners[at + 2] + lift * up[2],
        ];
        if (!this.#holds(first, point)) this.stops.push({ pair, point, normal: up, gap, load: 0 });
      }
    }
    return least;
  }

  #holds(first: number, point: Vec3): boolean {
    for (let k = first; k < this.stops.length; k++) {
      const known = this.stops[k].point;
      const apart = Math.abs(known[0] - point[0]) + Math.abs(known[1] - point[1]) + Math.abs(known[2] - point[2]);
      if (apart <= SAME_GAP * this.#range) return true;
    }
    return false;
  }
}
