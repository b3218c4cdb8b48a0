import type { Configuration } from "./types.js";

/** A cell as its centre and half its sides, with bounds on how far the robot's points move within it. */
export class Span {
  readonly x: number;
  readonly y: number;
  readonly halfX: number;
  readonly halfY: number;
  readonly halfAngle: number;
  /** Half the diagonal in x and y. */
  readonly shift: number;
  /** Of the centre's angle. */
  readonly cos: number;
  readonly sin: number;
  /** Turning moves a point by at most these shares of its arm: across the arm, along it, and in all. */
  readonly across: number;
  readonly inward: number;
  readonly chord: number;

  /** `from` and `to` are opposite corners. */
  constructor(from: Configuration, to: Configuration) {
    this.x = (from[0] + to[0]) / 2;
    this.y = (from[1] + to[1]) / 2;
    this.halfX = Math.abs(to[0] - from[0]) / 2;
    this.halfY = Math.abs(to[1] - from[1]) / 2;
    this.halfAngle = Math.abs(to[2] - from[2]) / 2;
    this.shift = Math.sqrt(this.halfX * this.halfX + this.halfY * this.halfY);
    this.cos = Math.cos((from[2] + to[2]) / 2);
    this.sin = Math.sin((from[2] + to[2]) / 2);
    this.across = Math.sin(Math.min(this.halfAngle, Math.PI / 2));
    this.chord = 2 * Math.sin(Math.min(this.halfAngle, Math.PI) / 2);
    this.inward = (this.chord * this.chord) / 2;
  }

  /** The most that the point at the end of an arm moves along a fixed unit vector. Both are in the world's axes. */
  moveAlong(normalX: number, normalY: number, armX: number, armY: number): number {
    const turning =
      Math.abs(normalX * armY - normalY * armX) * this.across + Math.abs(normalX * armX + normalY * armY) * this.inward;
    return Math.abs(normalX) * this.halfX + Math.abs(normalY) * this.halfY + turning;
  }

  /** The same for a fixed point, as the robot sees it move along a unit vector that turns with the robot. */
  moveAlongTurning(normalX: number, normalY: number, armX: number, armY: number): number {
    return this.moveAlong(normalX, normalY, armX, armY) + this.shift * this.chord;
  }

  /** The x of a vector of the robot's frame, in the world's axes. */
  turnX(x: number, y: number): number {
    return this.cos * x - this.sin * y;
  }

  turnY(x: number, y: number): number {
    return this.sin * x + this.cos * y;
  }
}
