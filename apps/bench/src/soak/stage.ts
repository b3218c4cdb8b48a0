// Two specimens at two poses, and the thickness of touching that the manual states for them.
import type { Shape } from "@unclash/core";
import type { Pose } from "@unclash/math";
import { type PlacedBody, placeBody } from "@unclash/testkit/bodies";
import { applyPose, composePoses, matrixOf, movePose, randomRotation, type TestPose } from "@unclash/testkit/poses";
import type { Random } from "@unclash/testkit/random";
import { distanceBetween, minus, type Point, plus, times } from "@unclash/testkit/vectors";
import type { Specimen } from "./specimens.js";

/** One ε for each of two answers that are compared, one for rounding a pose, and one for the oracle's own rounding. */
export const SLACK_IN_EPSILONS = 4;

/** The floor of ε for two convex shapes, as a share of their largest coordinate. */
export const CONVEX_ROUNDING = 5e-14;

export function largest(point: Readonly<Point>): number {
  return Math.max(Math.abs(point[0]), Math.abs(point[1]), Math.abs(point[2]));
}

export class Actor {
  readonly specimen: Specimen;
  readonly shape: Shape;
  readonly pose: TestPose;
  readonly scale: number;
  readonly diagonal: number;
  /** The largest coordinate of a vertex, at the pose's scale. */
  readonly arm: number;
  #body: PlacedBody | undefined;

  constructor(specimen: Specimen, pose: TestPose) {
    const { min, max } = specimen.shape.bounds;
    this.specimen = specimen;
    this.shape = specimen.shape;
    this.pose = pose;
    this.scale = pose.scale ?? 1;
    this.diagonal = this.scale * distanceBetween([...min], [...max]);
    this.arm = this.scale * Math.max(largest(min), largest(max));
  }

  /** As the oracles see it. */
  get body(): PlacedBody {
    this.#body ??= placeBody(this.specimen.body, this.pose);
    return this.#body;
  }

  get centre(): Point {
    const { min, max } = this.shape.bounds;
    return applyPose(this.pose, times(plus([...min], [...max]), 0.5));
  }

  get isCurved(): boolean {
    return this.shape.vertexCount === 0;
  }

  at(pose: TestPose): Actor {
    return new Actor(this.specimen, pose);
  }
}

export interface Circumstances {
  readonly name: string;
  /** Whether every vertex is placed without rounding. */
  readonly isExact?: boolean;
  /** Set where both grids line up: A's frame in B's, in steps of the grid. */
  readonly onGrid?: TestPose;
}

export class Stage {
  readonly a: Actor;
  readonly b: Actor;
  readonly circumstances: Circumstances;
  readonly areConvex: boolean;
  /** The ε of docs/answers.md. */
  readonly epsilon: number;
  /** The tolerance of every comparison of lengths. */
  readonly slack: number;
  /** The smaller diagonal, or the larger where that body is a point. */
  readonly size: number;
  /** The first four arguments of a query. */
  readonly both: [Shape, Pose, Shape, Pose];

  constructor(a: Actor, b: Actor, circumstances: Circumstances, asMatrices: boolean = false) {
    const smaller = Math.min(a.diagonal, b.diagonal);
    const hasNoFaces = a.shape.vertexCount < 2 || b.shape.vertexCount < 2;
    this.areConvex = a.shape.convex && b.shape.convex;
    this.a = a;
    this.b = b;
    this.circumstances = circumstances;
    this.epsilon = Math.max(
      1e-10 * smaller,
      (this.areConvex ? CONVEX_ROUNDING : hasNoFaces ? 3e-14 : 4e-15) * Math.max(a.arm, b.arm),
      1.4e-15 * Math.max(largest(a.pose.position), largest(b.pose.position)),
    );
    this.slack = SLACK_IN_EPSILONS * this.epsilon;
    this.size = smaller || Math.max(a.diagonal, b.diagonal) || a.scale * a.specimen.unit;
    const written = ({ pose }: Actor): Pose => (asMatrices ? matrixOf(pose) : pose);
    this.both = [a.shape, written(a), b.shape, written(b)];
  }

  at(poseA: TestPose, poseB: TestPose = this.b.pose): Stage {
    const b = poseB === this.b.pose ? this.b : this.b.at(poseB);
    return new Stage(this.a.at(poseA), b, { name: this.circumstances.name });
  }

  moved(move: Point): Stage {
    return this.at(movePose(this.a.pose, move));
  }

  describe(): string {
    const [a, b] = [this.a, this.b].map(({ specimen }: Actor): string => specimen.name);
    return `${a} and ${b}, ${this.circumstances.name}, ε ${this.epsilon.toPrecision(2)}`;
  }
}

/** The same bodies in the same relation, asked about in another way. */
export interface Twin {
  readonly name: string;
  readonly stage: Stage;
  readonly isSwapped: boolean;
  /** Its lengths over the original's. */
  readonly factor: number;
  /** For comparing the two, in the original's lengths. */
  readonly slack: number;
}

export function makeTwin(random: Random, original: Stage): Twin {
  const { a, b, circumstances } = original;
  const twin = (name: string, stage: Stage, factor: number = 1): Twin => {
    const slack = Math.max(original.slack, stage.slack / factor);
    return { name, stage, isSwapped: name === "swapped", factor, slack };
  };
  const draw = random.integer(0, 4);
  if (draw < 2) return twin("swapped", new Stage(b, a, { name: circumstances.name }));
  if (draw === 2) return twin("given as matrices", new Stage(a, b, circumstances, true));
  const scale = draw === 3 ? 1 : 10 ** random.between(-3, 3);
  const frame = { position: random.point(scale * original.size), rotation: randomRotation(random), scale };
  const carried = ({ pose }: Actor): TestPose =>
    composePoses(frame, { ...pose, position: minus(pose.position, b.pose.position) });
  return twin(draw === 3 ? "moved together" : "rescaled", original.at(carried(a), carried(b)), scale);
}
