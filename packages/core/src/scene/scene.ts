import { IDENTITY, type Pose, UnclashError } from "@unclash/math";
import { checkLimit, describeValue, refuseArgument, refuseOption, refuseUnknownOptions } from "@unclash/math/internal";
import { type BroadPhase, createBroadPhase, type Distance } from "@unclash/simd-traverse";
import { distanceWithin, intersects } from "../proximity.js";
import { Shape } from "../shape.js";
import { writeWorldBox } from "../world-box.js";
import { IgnoredPairs, type SceneMember } from "./ignored-pairs.js";
import { type KeptPose, keepPose } from "./kept-pose.js";

export interface SceneBodyOptions {
  /** A name that `ignore` takes for every body that has it. */
  readonly group?: string;
}

/** Two bodies by their ids, with `a` < `b`, and their closest points. */
export interface NearPair extends Distance {
  a: number;
  b: number;
}

interface Body {
  readonly id: number;
  readonly shape: Shape;
  readonly group: string | undefined;
  pose: KeptPose;
  /** Its place among the boxes. */
  slot: number;
}

const MAX_ID = 2 ** 32 - 1;

/**
 * Many bodies that may share shapes. Pairs always come with the lower id first, sorted by that and then by the other,
 * whatever was asked or moved before. A scene does not own its shapes, and needs no disposing.
 */
export class Scene {
  /** In the order of their ids, as are their slots. */
  readonly #bodies: Map<number, Body> = new Map();
  /** Removed bodies stay here until the next compaction. */
  #slots: Body[] = [];
  #boxes: Float64Array = new Float64Array(6 * 16);
  #nextId: number = 0;
  readonly #ignored: IgnoredPairs = new IgnoredPairs();
  readonly #broadPhase: BroadPhase = createBroadPhase();

  /** How many bodies it holds. */
  get size(): number {
    return this.#bodies.size;
  }

  /** Returns the body's id. Ids count up from 0 and are never used again. The pose is copied. */
  add(shape: Shape, pose: Pose = IDENTITY, options: SceneBodyOptions = {}): number {
    const { bounds, kind } = Shape.geometryOf(shape);
    const group = checkGroup(options);
    if (this.#nextId > MAX_ID) throw new UnclashError("too-large", "this scene has used up its ids; make a new one");
    if (this.#slots.length > 2 * this.size) this.#compact();
    const slot = this.#slots.length;
    if (6 * slot === this.#boxes.length) {
      const larger = new Float64Array(12 * slot);
      larger.set(this.#boxes);
      this.#boxes = larger;
    }
    writeWorldBox(this.#boxes, 6 * slot, bounds, pose, kind === "sphere");
    const body: Body = { id: this.#nextId++, shape, group, pose: keepPose(pose), slot };
    this.#bodies.set(body.id, body);
    this.#slots.push(body);
    return body.id;
  }

  /** Gives a body a new pose, which is copied. Allocates nothing. */
  move(id: number, pose: Pose): void {
    const body = this.#body(id);
    writeWorldBox(this.#boxes, 6 * body.slot, body.shape.bounds, pose, body.shape.kind === "sphere");
    body.pose = keepPose(pose, body.pose);
  }

  remove(id: number): void {
    this.#bodies.delete(this.#body(id).id);
    this.#ignored.forget(id);
  }

  has(id: number): boolean {
    return this.#bodies.has(id);
  }

  shapeOf(id: number): Shape {
    return this.#body(id).shape;
  }

  /** A copy of the body's pose. */
  poseOf(id: number): Pose {
    return keepPose(this.#body(id).pose);
  }

  /** Leaves out the pairs of `a` with `b`. Each is a body's id or a group's name, and a group may ignore itself. */
  ignore(a: SceneMember, b: SceneMember): void {
    this.#ignored.add(this.#member(a), this.#member(b));
  }

  /** Undoes `ignore` with the same two arguments, in either order. */
  unignore(a: SceneMember, b: SceneMember): void {
    this.#ignored.delete(this.#member(a), this.#member(b));
  }

  /** Ids as [a, b, a, b, ...] of the pairs whose world boxes are within `margin`. No pair that near is missing. */
  candidatePairs(margin: number = 0): Uint32Array {
    this.#compact();
    const slots = this.#slots;
    const keeps = this.#ignored.isEmpty ? undefined : this.#keeps;
    const pairs = this.#broadPhase.pairs(this.#boxes.subarray(0, 6 * slots.length), margin, keeps);
    for (let at = 0; at < pairs.length; at++) pairs[at] = slots[pairs[at]].id;
    return pairs;
  }

  /** Ids as [a, b, a, b, ...] of the pairs that intersect: they touch, cross, or one holds the other. */
  collidingPairs(): Uint32Array {
    const pairs = this.candidatePairs();
    let length = 0;
    for (let at = 0; at < pairs.length; at += 2) {
      const a = this.#body(pairs[at]);
      const b = this.#body(pairs[at + 1]);
      if (!intersects(a.shape, a.pose, b.shape, b.pose)) continue;
      pairs[length++] = a.id;
      pairs[length++] = b.id;
    }
    return pairs.slice(0, length);
  }

  /** The pairs at a distance of `margin` or less, those that intersect among them. */
  nearPairs(margin: number): NearPair[] {
    checkLimit("the margin", margin);
    const pairs = this.candidatePairs(margin);
    const near: NearPair[] = [];
    for (let at = 0; at < pairs.length; at += 2) {
      const a = this.#body(pairs[at]);
      const b = this.#body(pairs[at + 1]);
      const found = distanceWithin(a.shape, a.pose, b.shape, b.pose, margin);
      if (found) near.push({ a: a.id, b: b.id, ...found });
    }
    return near;
  }

  readonly #keeps = (first: number, second: number): boolean => {
    const a = this.#slots[first];
    const b = this.#slots[second];
    return !this.#ignored.links(a.id, b.id, b.group) && !this.#ignored.links(a.group, b.id, b.group);
  };

  #compact(): void {
    if (this.#slots.length === this.size) return;
    this.#slots = [...this.#bodies.values()];
    for (const [slot, body] of this.#slots.entries()) {
      this.#boxes.copyWithin(6 * slot, 6 * body.slot, 6 * body.slot + 6);
      body.slot = slot;
    }
  }

  #body(id: number): Body {
    const body = this.#bodies.get(id);
    if (body) return body;
    refuseArgument(`this scene has no body with the id ${describeValue(id)}`);
  }

  #member(member: SceneMember): SceneMember {
    return typeof member === "string" ? member : this.#body(member).id;
  }
}

export function createScene(): Scene {
  return new Scene();
}

function checkGroup(options: SceneBodyOptions): string | undefined {
  refuseUnknownOptions("a body", options, ["group"]);
  const { group } = options;
  return group === undefined || typeof group === "string" ? group : refuseOption("group", "a string", group);
}
