// Letters and digits above two funnels, which pour them down two ramps, through a third funnel and into a bin.
import { type FullPose, poseToMatrix, type Quaternion, scale, type Vec3 } from "@unclash/math";
import { checkCount, refuseOption, refuseUnknownOptions } from "@unclash/math/internal";
import { latheMesh, type Mesh, transformMesh } from "@unclash/mesh";
import { chance } from "../pool/chance.js";
import { CHARACTERS, extrude, glyphMesh } from "./glyphs.js";
import type { RigidBodyOptions } from "./options.js";

export interface LettersSceneOptions {
  /** How many letters, up to 10,000. 200 by default. */
  readonly count?: number;
  /** Decides how they are turned. 1 by default. */
  readonly seed?: number;
}

export interface LettersBody {
  /** The key of its mesh: a character, "funnel", "ramp", "wide funnel" or "bin". */
  readonly name: string;
  readonly pose: FullPose;
  readonly options: RigidBodyOptions;
}

/** Plain data, which can be sent to a worker. In metres, with z up. */
export interface LettersScene {
  readonly meshes: Record<string, Mesh>;
  /** The fixed bodies come first. */
  readonly bodies: LettersBody[];
  readonly letterHeight: number;
  /** The inside of the bin, whose floor is centred on the origin. */
  readonly bin: { readonly radius: number; readonly height: number };
}

/** Every other length here is a multiple of this. */
const LETTER_HEIGHT = 0.5;
/** With none, an O that lands upright can rock for a quarter of a minute. */
const ROLLING_FRICTION = 0.005;
const WALL = 0.3;
const SIDES = 12;
const BIN_RADIUS = 6.5;
const BIN_HEIGHT = 4.5;
/** Letters start in a grid over each upper funnel, far enough apart to be turned any way. */
const FUNNEL_X = 7.5;
const GRID_SIDE = 5;
const SPACING = 1.35;
const LOWEST_LAYER = 21;
const MOST_LETTERS = 10_000;
/** The tangent of half a ramp's slope, which is about 40°. */
const HALF_SLOPE = 0.36;

/** A cone from the radius `neck` at z = 0 to `mouth` at `height`, with an upright rim above that. */
function funnelMesh(neck: number, mouth: number, height: number, rim: number): Mesh {
  const inside = [
    [neck, 0],
    [mouth, height],
    [mouth, height + rim],
  ];
  const outside = inside.map(([radius, z]: number[]): number[] => [radius + WALL, z]).reverse();
  return latheMesh([...inside, ...outside], SIDES);
}

function binMesh(): Mesh {
  const outer = BIN_RADIUS + WALL;
  const profile = [
    [0, -WALL],
    [outer, -WALL],
    [outer, BIN_HEIGHT],
    [BIN_RADIUS, BIN_HEIGHT],
    [BIN_RADIUS, 0],
    [0, 0],
  ];
  return latheMesh(profile, SIDES);
}

/** A trough that runs downhill along x, with the middle of its floor at the origin. */
function rampMesh(): Mesh {
  const half = [
    [3.2 + WALL, -WALL],
    [3.2 + WALL, 2],
    [3.2, 2],
    [3.2, 0],
  ];
  const mirrored = half.map(([x, y]: number[]): number[] => [-x, y]).reverse();
  const trough = extrude([[...half, ...mirrored]], 9);
  const lengthwise = transformMesh(trough, poseToMatrix({ rotation: [1, 1, 1, 1] }));
  return transformMesh(lengthwise, poseToMatrix({ rotation: [0, HALF_SLOPE, 0, 1] }));
}

function fixedBody(name: string, position: Vec3, friction: number, rotation: Quaternion = [0, 0, 0, 1]): LettersBody {
  return {
    name,
    pose: { position: scale(position, LETTER_HEIGHT), rotation, scale: 1 },
    options: { fixed: true, friction },
  };
}

function letter(index: number, seed: number): LettersBody {
  const cell = index >> 1;
  const across = (place: number): number => ((Math.floor(place) % GRID_SIDE) - (GRID_SIDE - 1) / 2) * SPACING;
  const position = [
    (index % 2 === 0 ? -FUNNEL_X : FUNNEL_X) + across(cell),
    across(cell / GRID_SIDE),
    LOWEST_LAYER + SPACING * Math.floor(cell / (GRID_SIDE * GRID_SIDE)),
  ];
  const [x, y, z, w] = [0, 1, 2, 3].map((draw: number): number => chance(seed, 0, index, 0, draw) - 0.5);
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return {
    name: CHARACTERS[index % CHARACTERS.length],
    pose: { position: scale(position, LETTER_HEIGHT), rotation: [x / size, y / size, z / size, w / size], scale: 1 },
    options: { density: 600, friction: 0.4, rollingFriction: ROLLING_FRICTION * LETTER_HEIGHT, restitution: 0.2 },
  };
}

export function lettersScene(options: LettersSceneOptions = {}): LettersScene {
  refuseUnknownOptions("the letters' scene", options, ["count", "seed"]);
  const { count = 200, seed = 1 } = options;
  checkCount("count", count, 0, MOST_LETTERS);
  if (!Number.isInteger(seed)) refuseOption("seed", "a whole number", seed);
  const meshes: Record<string, Mesh> = {
    funnel: funnelMesh(2.3, 5, 4, 1),
    ramp: rampMesh(),
    "wide funnel": funnelMesh(3, 6.2, 4, 1.5),
    bin: binMesh(),
  };
  for (const character of CHARACTERS) meshes[character] = glyphMesh(character);
  for (const name in meshes) meshes[name] = transformMesh(meshes[name], poseToMatrix({ scale: LETTER_HEIGHT }));
  const bodies = [
    fixedBody("bin", [0, 0, 0], 0.6),
    fixedBody("wide funnel", [0, 0, 4], 0.1),
    fixedBody("ramp", [-6.9, 0, 12], 0.1),
    fixedBody("ramp", [6.9, 0, 12], 0.1, [0, 0, 1, 0]),
    fixedBody("funnel", [-FUNNEL_X, 0, 16.2], 0.1),
    fixedBody("funnel", [FUNNEL_X, 0, 16.2], 0.1),
    ...Array.from({ length: count }, (_: unknown, index: number): LettersBody => letter(index, seed)),
  ];
  const bin = { radius: BIN_RADIUS * LETTER_HEIGHT, height: BIN_HEIGHT * LETTER_HEIGHT };
  return { meshes, bodies, letterHeight: LETTER_HEIGHT, bin };
}
