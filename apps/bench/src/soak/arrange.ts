// Poses for two specimens: random, exactly flush, or a few ε either side of touching, and anywhere in the world.
import { distance } from "@unclash/core";
import {
  applyPose,
  composePoses,
  movePose,
  type Rotation,
  randomRotation,
  rotationAbout,
  type TestPose,
  translation,
} from "@unclash/testkit/poses";
import type { Random } from "@unclash/testkit/random";
import { GRID_ROTATIONS } from "@unclash/testkit/scenes";
import { minus, norm, type Point, plus, pointOf, times } from "@unclash/testkit/vectors";
import { tiny } from "./meshes.js";
import type { Specimen } from "./specimens.js";
import { Actor, Stage } from "./stage.js";

const PLACES = ["on the axes", "on the axes", "turned", "turned", "scaled", "far out"] as const;
const RELATIONS = ["at random", "at random", "flush", "flush", "nudged", "tilted", "grazing", "grazing"] as const;

function frameFor(random: Random, place: (typeof PLACES)[number], unit: number): TestPose {
  if (place === "on the axes") return { position: [0, 0, 0], rotation: random.pick(GRID_ROTATIONS) };
  const scale = place === "scaled" ? 10 ** random.between(-3, 3) : 1;
  const reach = scale * unit * (place === "far out" ? 10 ** random.between(2, 9) : 4);
  const rotation = random.integer(0, 4) ? randomRotation(random) : GRID_ROTATIONS[0];
  return { position: random.point(reach), rotation, scale };
}

/** Puts the origin of the specimen's grid where `pose` says. */
function cast(specimen: Specimen, pose: TestPose): Actor {
  return new Actor(specimen, composePoses(pose, translation(times(specimen.origin, -1))));
}

/** A signed length: none, a few ε, or a small share of the bodies' size. */
export function hair(random: Random, { epsilon, size }: Pick<Stage, "epsilon" | "size">): number {
  const lengths = [0, epsilon * random.between(0, 2), epsilon * random.between(2, 20), 0.1 * size * tiny(random, 8)];
  return random.pick(lengths) * random.pick([-1, 1]);
}

export function anyDirection(random: Random): Point {
  const axis = random.integer(0, 8);
  const sign = random.pick([-1, 1]);
  return axis < 3 ? pointOf((k: number): number => (k === axis ? sign : 0)) : random.direction();
}

/** Brings A to B from outside until they touch, and then a hair further or less far. */
function graze(random: Random, stage: Stage): Stage {
  const { a, b } = stage;
  const away = times(anyDirection(random), random.between(0.6, 1) * (a.diagonal + b.diagonal));
  const apart = stage.moved(plus(minus(b.centre, a.centre), away));
  const { pointA, pointB } = distance(...apart.both);
  const gap = minus(pointB, pointA);
  return norm(gap) > 0 ? apart.moved(times(gap, 1 + hair(random, stage) / norm(gap))) : apart;
}

/** Moves A's middle to a random point around B, or around a vertex of B if that is much the larger. */
function scatter(random: Random, stage: Stage): Stage {
  const { a, b } = stage;
  const [small, large] = a.diagonal < b.diagonal ? [a, b] : [b, a];
  const isLopsided = small.diagonal < 0.1 * large.diagonal && random.integer(0, 2) > 0;
  const near = isLopsided ? large.body.nearest(plus(large.centre, random.point(large.diagonal / 2))) : large.centre;
  const reach = isLopsided ? stage.size / 2 : (a.diagonal + b.diagonal) * random.pick([0.1, 0.2, 0.3, 0.3, 1]);
  const offset = minus(plus(near, random.point(reach)), small.centre);
  return stage.moved(small === a ? offset : times(offset, -1));
}

export function arrange(random: Random, first: Specimen, second: Specimen): Stage {
  const [place, relation] = [random.pick(PLACES), random.pick(RELATIONS)];
  const { unit } = second;
  const frame = frameFor(random, place, unit);
  const steps = random.pick([0, 1, 2, 2, 3, 4]);
  const stride = random.pick([0.5, 1]);
  const shift = pointOf((): number => stride * random.integer(-steps, steps));
  const isTurned = relation === "at random" || (relation === "grazing" && random.integer(0, 1) === 0);
  const rotation: Rotation = isTurned ? randomRotation(random) : GRID_ROTATIONS[Math.max(0, random.integer(-5, 6))];
  let pose = composePoses(frame, { position: times(shift, unit), rotation });
  if (relation === "tilted") {
    pose = composePoses(pose, { position: [0, 0, 0], rotation: rotationAbout(anyDirection(random), tiny(random, 14)) });
  }
  const isLinedUp = relation === "flush" && first.unit === unit;
  const stage = new Stage(cast(first, pose), cast(second, frame), {
    name: `${relation}, ${place}`,
    isExact:
      isLinedUp && place === "on the axes" && Number.isInteger(Math.log2(unit)) && first.isOnGrid && second.isOnGrid,
    onGrid: isLinedUp ? { position: shift, rotation } : undefined,
  });
  if (relation === "at random") return scatter(random, stage);
  if (relation === "grazing") return graze(random, stage);
  if (relation !== "nudged") return stage;
  const way = applyPose({ position: [0, 0, 0], rotation: frame.rotation }, anyDirection(random));
  return stage.at(movePose(stage.a.pose, times(way, hair(random, stage))));
}
