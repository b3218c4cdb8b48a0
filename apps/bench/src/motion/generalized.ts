// Generalized depth: what turning gains where it matters most, and how little it gains at ordinary poses.
import { createShape, IDENTITY, isClear, type Shape } from "@unclash/core";
import type { Pose } from "@unclash/math";
import { blobMesh, cupMesh, knotMesh, latheMesh, type Mesh, spoonMesh, torusMesh } from "@unclash/mesh";
import { type GeneralizedPenetration, generalizedPenetration } from "@unclash/motion";
import { rotateVector, rotationAbout } from "@unclash/testkit/poses";
import { atMost, type Cell, type Context, type Report, type Table } from "../benchmark.js";
import { normalised } from "../meshes.js";
import { posesAt, type RigidPose } from "../poses.js";
import { figure } from "../render.js";
import { quantile } from "../statistics.js";

interface Measured extends GeneralizedPenetration {
  readonly milliseconds: number;
}

/** How far a body has gone past its first contact, in diagonals. */
const PAST_CONTACT = 0.08;
/** In degrees, evenly from upright to far through the wall. */
const TILTS = Array.from({ length: 13 }, (_, k) => 2 * k);

/** The first query prepares the shapes, so the second is timed. */
function measure(a: Shape, pose: Pose, b: Shape): Measured {
  generalizedPenetration(a, pose, b, IDENTITY);
  const before = process.cpuUsage();
  const result = generalizedPenetration(a, pose, b, IDENTITY);
  const { user, system } = process.cpuUsage(before);
  return { ...result, milliseconds: (user + system) / 1000 };
}

/** A beaker 120 high and 34 wide inside, for a spoon that is 130 long and 30 wide. */
function narrowCup(segments: number): Mesh {
  const profile = [0, 0, 21, 0, 21, 124, 17, 124, 17, 4, 0, 4];
  return latheMesh(
    Array.from({ length: 6 }, (_, k) => profile.slice(2 * k, 2 * k + 2)),
    segments,
  );
}

/** The spoon stands in the cup, and is then tilted about its middle until its ends are in the wall. */
function jammedSpoon(quick: boolean): { table: Table; finding: string; least: number } {
  const spoon = createShape(spoonMesh(quick ? 8 : 32));
  const cup = createShape(narrowCup(quick ? 12 : 48));
  const results = (quick ? [10] : TILTS).map((degrees) => {
    const rotation = rotationAbout([0, 1, 0], (degrees * Math.PI) / 180);
    const [x, y, z] = rotateVector(rotation, [0, 0, 65]);
    return { degrees, ...measure(spoon, { position: [-x, -y, 75 - z], rotation }, cup) };
  });
  const jammed = results.filter(({ upper }) => upper > 0).map((r) => ({ ...r, ratio: r.upper / r.translational }));
  jammed.sort((p, q) => p.ratio - q.ratio);
  const [best, worst] = [jammed[0], jammed[jammed.length - 1]];
  const halved = jammed.filter(({ ratio }) => ratio <= 0.5).length;
  const [loosest] = [...jammed].sort((p, q) => p.lower / p.upper - q.lower / q.upper);
  const slowest = Math.max(...results.map(({ milliseconds }) => milliseconds));
  const finding =
    `The spoon overlaps the cup at ${jammed.length} of the tilts, and turning at least halved the way out at ${halved} of those. ` +
    `Its ratio to the translational depth ran from ${figure(best.ratio)} at ${best.degrees}° to ${figure(worst.ratio)} at ${worst.degrees}°. ` +
    `The bounds were loosest at ${loosest.degrees}°, with ${figure(loosest.lower)} and ${figure(loosest.upper)}, and the slowest call took ${figure(slowest)} ms. ` +
    "The scene is made to favour turning, and its target was set after measuring it, so that only guards against a regression.";
  const rows = results.map((r): Cell[] => [
    r.degrees,
    r.translational,
    r.paper.upper,
    r.upper,
    r.upper > 0 ? r.upper / r.translational : "free",
    r.lower,
    r.paper.lower,
    r.milliseconds,
  ]);
  const columns = [
    "Tilt (°)",
    "Translational",
    "Paper's upper",
    "Our upper",
    "Upper / translational",
    "Our lower",
    "Paper's lower",
    "ms",
  ];
  return {
    table: { title: "A spoon jammed aslant in a narrow cup", columns, rows, isDetail: true },
    finding,
    least: best.ratio,
  };
}

function ordinaryPoses(context: Context): { table: Table; all: Measured[] } {
  const meshes = context.quick
    ? { torus: torusMesh(2, 0.5, 12, 6) }
    : { torus: torusMesh(2, 0.5), blob: blobMesh(1, 32), knot: knotMesh(96, 10), cup: cupMesh(24) };
  const groups = Object.entries(meshes).map(([name, mesh], index, list) => {
    context.progress(`generalized depth: ${name}`, index / list.length);
    const shape = createShape(normalised(mesh));
    const isApart = (pose: RigidPose, clearance: number): boolean => isClear(shape, pose, shape, IDENTITY, clearance);
    const results = posesAt(-PAST_CONTACT, context.quick ? 2 : 15, isApart).map((pose) => measure(shape, pose, shape));
    return { name, results: results.filter(({ upper }) => upper > 0) };
  });
  const rows = groups.map(({ name, results }): Cell[] => {
    const at = (fraction: number, of: (result: Measured) => number): number => quantile(results.map(of), fraction);
    return [
      name,
      at(0.5, (r) => r.upper / r.translational),
      at(0, (r) => r.upper / r.translational),
      at(0.5, (r) => r.lower / r.upper),
      at(0.5, (r) => r.paper.lower / r.paper.upper),
      at(0.5, (r) => r.milliseconds),
    ];
  });
  const columns = ["Pair of", "Upper / translational", "Its least", "Our lower / upper", "Paper's lower / upper", "ms"];
  return {
    table: { title: "Generalized depth at ordinary poses (medians)", columns, rows },
    all: groups.flatMap(({ results }) => results),
  };
}

export async function generalizedSection(context: Context): Promise<Report> {
  const spoon = jammedSpoon(context.quick);
  const ordinary = ordinaryPoses(context);
  const gains = ordinary.all.map(({ upper, translational }) => 100 * (1 - upper / translational));
  const [median, most] = [0.5, 1].map((fraction) => quantile(gains, fraction).toFixed(1));
  return {
    tables: [spoon.table, ordinary.table],
    findings: [
      spoon.finding,
      `At ${gains.length} ordinary poses, turning shortened the way out by ${median}% at the median, and by ${most}% at most.`,
    ],
    targets: [
      atMost("Jammed spoon, at its most favourable tilt: generalized over translational depth", spoon.least, 0.5),
    ],
  };
}
