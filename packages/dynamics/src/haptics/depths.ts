// How far the tool, which sinks on from the guard, is from the environment at each loaded stop.
import { dot, IDENTITY, scale, subtract, type Vec3 } from "@unclash/math";
import { convexDistance, deepPenetration } from "@unclash/narrowphase";
import { type Frame, rotate, toWorld } from "./frame.js";
import type { PiecePair } from "./pair.js";
import type { Stop } from "./stops.js";

/**
 * What measured a contact: GJK for pieces that are apart, and DEEP for pieces that overlap. "border" is where their
 * answer left by the border of a piece; the pieces are then measured along the normal that they came together by.
 */
export type HapticMeasure = "gjk" | "deep" | "border";

export interface HapticContact {
  /** On the tool, in the world. */
  point: Vec3;
  /** Of length 1, towards the tool. */
  normal: Vec3;
  /** Negative where the tool has sunk in. */
  distance: number;
  /** On the tool. */
  force: Vec3;
  measure: HapticMeasure;
}

interface Separation {
  readonly measure: HapticMeasure;
  readonly normal: Vec3;
  readonly distance: number;
}

/** The cosine, of about 8 degrees, within which a way out agrees with the way in. */
const AGREEMENT = 0.99;

/** `guide` is the normal that the pieces came together by, and `carried` is their distance along it. */
function separationOf(pair: PiecePair, frame: Frame, guide: Vec3, carried: number): Separation {
  const [tool, wall] = [pair.ofTool.body(), pair.ofWall.body()];
  const { warmStart } = pair;
  const hasFace = pair.ofTool.faces().length > 1 || pair.ofWall.faces().length > 1;
  let found: Separation | undefined;
  if (pair.gapAlong(frame, guide) <= 0 && hasFace) {
    for (let k = 0; k < 3; k++) warmStart.cache.axis[k] = guide[k];
    const { depth, translation } = deepPenetration(tool, frame, wall, IDENTITY, warmStart);
    if (depth > 0) found = { measure: "deep", normal: scale(translation, 1 / depth), distance: -depth };
  }
  if (!found) {
    const { distance, pointA, pointB } = convexDistance(tool, frame, wall, IDENTITY, warmStart);
    if (distance > 0) found = { measure: "gjk", normal: scale(subtract(pointA, pointB), 1 / distance), distance };
  }
  return found && dot(found.normal, guide) >= AGREEMENT
    ? found
    : { measure: "border", normal: guide, distance: carried };
}

/** A stop's point with the tool at `frame`, and what is left of its gap there. The stop was found at `from`. */
function carry(stop: Stop, from: Frame, frame: Frame): HapticContact {
  const point = toWorld(frame, rotate(from.rotation, subtract(stop.point, from.position), -1));
  const distance = stop.gap + dot(subtract(point, stop.point), stop.normal);
  return { point, normal: stop.normal, distance, force: scale(stop.normal, stop.load), measure: "border" };
}

/**
 * A contact for each stop, with the stop's load as its force. The lowest contact of each pair of pieces has the pair's
 * distance. The pair's other contacts, such as the corners of a tilted face, stand as much higher as they were carried.
 */
export function measureStops(stops: readonly Stop[], from: Frame, frame: Frame): HapticContact[] {
  const contacts = stops.map((stop: Stop): HapticContact => carry(stop, from, frame));
  for (let first = 0, end = 0; first < stops.length; first = end) {
    const { pair } = stops[first];
    let lowest = first;
    for (; stops[end]?.pair === pair; end++) if (contacts[end].distance < contacts[lowest].distance) lowest = end;
    const { measure, normal, distance } = separationOf(pair, frame, stops[lowest].normal, contacts[lowest].distance);
    const rise = distance - contacts[lowest].distance;
    for (let k = first; k < end; k++) {
      contacts[k].distance += rise;
      contacts[k].normal = [normal[0], normal[1], normal[2]];
      contacts[k].measure = measure;
    }
  }
  return contacts;
}
