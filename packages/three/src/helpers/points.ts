// Helpers that mark pairs of points. Both draw in world coordinates, so they belong directly in the scene.
import { refuseOption } from "@unclash/math/internal";
import { BufferGeometry, Color, LineBasicMaterial, LineSegments, Points, PointsMaterial, type Vector3 } from "three";
import type { Contact, Distance } from "../proximity.js";
import { COLORS, type Drawn, drawOnTop, Helper, redraw } from "./helper.js";

const DOT_PIXELS = 7;

interface Mark {
  readonly dots: readonly Vector3[];
  readonly line: readonly [Vector3, Vector3];
  readonly distance: number;
}

function createMarks(): Drawn[] {
  return [
    drawOnTop(
      new Points(
        new BufferGeometry(),
        new PointsMaterial({ size: DOT_PIXELS, sizeAttenuation: false, vertexColors: true }),
      ),
    ),
    drawOnTop(new LineSegments(undefined, new LineBasicMaterial({ vertexColors: true }))),
  ];
}

/** Fills the two children that `createMarks` made. */
function drawMarks({ children }: Helper, marks: readonly Mark[]): void {
  for (const [at, kind] of (["dots", "line"] as const).entries()) {
    const [position, color]: number[][] = [[], []];
    for (const mark of marks) {
      const { r, g, b } = new Color(mark.distance > 0 ? COLORS.gap : COLORS.overlap);
      for (const { x, y, z } of mark[kind]) {
        position.push(x, y, z);
        color.push(r, g, b);
      }
    }
    redraw(children[at] as Drawn, { position, color });
  }
}

/** The two closest points and the line between them: blue when apart, red when they are one. */
export class DistanceHelper extends Helper {
  override readonly type: string = "DistanceHelper";

  constructor(result?: Distance) {
    super();
    this.add(...createMarks());
    this.update(result);
  }

  /** Without a result it draws nothing. */
  update(result?: Distance): void {
    const markOf = ({ pointA, pointB, distance }: Distance): Mark => ({
      dots: [pointA, pointB],
      line: [pointA, pointB],
      distance,
    });
    drawMarks(this, result ? [markOf(result)] : []);
  }
}

/** Each contact's two points, and its normal from the point of B: red where the bodies meet, blue across a gap. */
export class ContactsHelper extends Helper {
  override readonly type: string = "ContactsHelper";
  /** How long the normals are drawn, from the next update on. */
  length: number;

  constructor(contacts: readonly Contact[] = [], length: number = 0.25) {
    super();
    this.length = length;
    this.add(...createMarks());
    this.update(contacts);
  }

  update(contacts: readonly Contact[]): void {
    if (!Array.isArray(contacts)) refuseOption("the contacts", "the list that `contacts` returns", contacts);
    const markOf = ({ pointA, pointB, normal, distance }: Contact): Mark => ({
      dots: [pointA, pointB],
      line: [pointB, pointB.clone().addScaledVector(normal, this.length)],
      distance,
    });
    drawMarks(this, contacts.map(markOf));
  }
}
