// The contacts of one substep, laid out for Gauss-Seidel passes. Both responses use the same pass, and differ in the
// law that they give each row.
import type { Body } from "./body.js";
import { CONTACT_LENGTH, IMPACT_LEFT, NORMAL, OFFSET, type Pair, POINT, PRESSED, RUBBED } from "./pair.js";

// An axis is a direction, the arms' cross products with it, the spins that a unit impulse gives, and the impulse so far.
const TURN_A = 3;
const TURN_B = 6;
const SPIN_A = 9;
const SPIN_B = 12;
export const IMPULSE = 15;
const AXIS_LENGTH = 16;

// A row is the normal's axis, two axes of friction, and these.
const FIRST_TANGENT = AXIS_LENGTH;
const SECOND_TANGENT = 2 * AXIS_LENGTH;
const INVERSE_MASS_A = 48;
const INVERSE_MASS_B = 49;
export const FRICTION = 50;
const SLIDING_MASS = 51;
/** The mass that the contact feels along its normal. */
export const MASS = 52;
export const GAP = 53;
/** The law: a pass adds PUSH - GAIN * (the rate at which the gap opens) - DECAY * IMPULSE to the impulse. */
export const PUSH = 54;
export const GAIN = 55;
export const DECAY = 56;
/** For a response's own use. */
export const NOTE = 57;
/** The rates along the two tangents that a unit impulse along the normal gives. */
const COUPLING = 58;
export const ROW_LENGTH = 60;

/** Contacts within this share of the pair's size take part even if the bodies are still. */
const NEAR = 0.005;
/** The most by which last substep's impulses are scaled up for a longer one. They may have been those of an impact. */
const MOST_GROWTH = 2;

const armA = /* @__PURE__ */ new Float64Array(3);
const armB = /* @__PURE__ */ new Float64Array(3);
const normal = /* @__PURE__ */ new Float64Array(3);

/** Sets the arms and the normal of a kept contact as the bodies now lie, and returns its gap. */
function locate({ a, b, kept }: Pair, at: number): number {
  let gap = -kept[at + OFFSET];
  const point = at + POINT;
  const plane = at + NORMAL;
  for (let k = 0; k < 3; k++) {
    armA[k] = a.axes[k] * kept[point] + a.axes[3 + k] * kept[point + 1] + a.axes[6 + k] * kept[point + 2];
    normal[k] = b.axes[k] * kept[plane] + b.axes[3 + k] * kept[plane + 1] + b.axes[6 + k] * kept[plane + 2];
    armB[k] = armA[k] + (a.centre[k] - b.centre[k]);
    gap += normal[k] * armB[k];
  }
  return gap;
}

function nearGap(pair: Pair, seconds: number): number {
  return NEAR * pair.size + 1.5 * pair.speed * seconds;
}

/** Whether a contact of the pair is closed, or may close within `seconds`. */
export function mayTouch(pair: Pair, seconds: number): boolean {
  for (let index = 0; index < pair.count; index++) {
    if (locate(pair, CONTACT_LENGTH * index) < nearGap(pair, seconds)) return true;
  }
  return false;
}

/** Writes one body's part of the axis at `at`, and returns what it adds to the inverse mass. */
function writeLever(data: Float64Array, at: number, turn: number, arm: Float64Array, body: Body): number {
  const x = arm[1] * data[at + 2] - arm[2] * data[at + 1];
  const y = arm[2] * data[at] - arm[0] * data[at + 2];
  const z = arm[0] * data[at + 1] - arm[1] * data[at];
  const m = body.inverseInertia;
  const spin = at + turn + SPIN_A - TURN_A;
  data[at + turn] = x;
  data[at + turn + 1] = y;
  data[at + turn + 2] = z;
  data[spin] = m[0] * x + m[3] * y + m[6] * z;
  data[spin + 1] = m[1] * x + m[4] * y + m[7] * z;
  data[spin + 2] = m[2] * x + m[5] * y + m[8] * z;
  return x * data[spin] + y * data[spin + 1] + z * data[spin + 2];
}

/** Writes the normal and two directions across it (Duff and others, 2017). */
function writeDirections(data: Float64Array, row: number): void {
  const x = normal[0];
  const y = normal[1];
  const z = normal[2];
  const sign = z < 0 ? -1 : 1;
  const bend = -1 / (sign + z);
  data[row] = x;
  data[row + 1] = y;
  data[row + 2] = z;
  data[row + FIRST_TANGENT] = 1 + sign * x * x * bend;
  data[row + FIRST_TANGENT + 1] = sign * x * y * bend;
  data[row + FIRST_TANGENT + 2] = -sign * x;
  data[row + SECOND_TANGENT] = x * y * bend;
  data[row + SECOND_TANGENT + 1] = sign + y * y * bend;
  data[row + SECOND_TANGENT + 2] = -y;
}

/** How fast A's point moves along an axis, as B sees it. `a` and `b` are where their velocities are in `v`. */
function rateAlong(data: Float64Array, at: number, v: Float64Array, a: number, b: number): number {
  return (
    data[at] * (v[a] - v[b]) +
    data[at + 1] * (v[a + 1] - v[b + 1]) +
    data[at + 2] * (v[a + 2] - v[b + 2]) +
    (data[at + TURN_A] * v[a + 3] + data[at + TURN_A + 1] * v[a + 4] + data[at + TURN_A + 2] * v[a + 5]) -
    (data[at + TURN_B] * v[b + 3] + data[at + TURN_B + 1] * v[b + 4] + data[at + TURN_B + 2] * v[b + 5])
  );
}

function coupling(data: Float64Array, row: number, tangent: number): number {
  let sum = 0;
  for (let k = 0; k < 6; k++) sum += data[row + SPIN_A + k] * data[tangent + TURN_A + k];
  return sum;
}

/** Applies impulses along a row's three axes. */
function strike(
  data: Float64Array,
  row: number,
  v: Float64Array,
  a: number,
  b: number,
  n: number,
  s: number,
  t: number,
): void {
  for (let k = 0; k < 3; k++) {
    const first = row + k;
    const second = first + FIRST_TANGENT;
    const third = first + SECOND_TANGENT;
    const along = n * data[first] + s * data[second] + t * data[third];
    v[a + k] += along * data[row + INVERSE_MASS_A];
    v[a + 3 + k] += n * data[first + SPIN_A] + s * data[second + SPIN_A] + t * data[third + SPIN_A];
    v[b + k] -= along * data[row + INVERSE_MASS_B];
    v[b + 3 + k] -= n * data[first + SPIN_B] + s * data[second + SPIN_B] + t * data[third + SPIN_B];
  }
}

export class Rows {
  count: number = 0;
  data: Float64Array = new Float64Array(16 * ROW_LENGTH);
  /** For each row: its pair, and where in `pair.kept` its contact is. */
  readonly pairs: Pair[] = [];
  readonly places: number[] = [];
  /** For each row: where the velocities of A and of B are. */
  readonly #ends: number[] = [];
  #lastSeconds: number = Infinity;

  /** Lays out the contacts that may close within `seconds`, each with the impulse that it had last. */
  gather(pairs: readonly Pair[], seconds: number): void {
    const growth = Math.min(seconds / this.#lastSeconds, MOST_GROWTH);
    this.#lastSeconds = seconds;
    this.count = 0;
    for (const pair of pairs) {
      const near = nearGap(pair, seconds);
      pair.isTouching = false;
      pair.impactSpeed = 0;
      for (let at = 0; at < CONTACT_LENGTH * pair.count; at += CONTACT_LENGTH) {
        const gap = locate(pair, at);
        if (gap < near) this.#append(pair, at, gap, growth);
        else pair.kept[at + PRESSED] = pair.kept[at + IMPACT_LEFT] = 0;
      }
    }
    this.pairs.length = this.count;
  }

  #append(pair: Pair, at: number, gap: number, growth: number): void {
    const index = this.count++;
    const row = ROW_LENGTH * index;
    if (row === this.data.length) {
      const larger = new Float64Array(2 * row);
      larger.set(this.data);
      this.data = larger;
    }
    const { data } = this;
    const { a, b, kept } = pair;
    pair.isTouching = true;
    this.pairs[index] = pair;
    this.places[index] = at;
    this.#ends[2 * index] = 6 * a.slot;
    this.#ends[2 * index + 1] = 6 * b.slot;
    data[row + INVERSE_MASS_A] = 1 / a.mass;
    data[row + INVERSE_MASS_B] = 1 / b.mass;
    data[row + FRICTION] = Math.sqrt(a.friction * b.friction);
    data[row + GAP] = gap;
    writeDirections(data, row);
    const carried = kept[at + PRESSED] > 0 ? growth : 0;
    const rubbed = at + RUBBED;
    // One mass for both tangents keeps friction opposed to the sliding.
    let sliding = 0;
    for (let axis = row; axis <= row + SECOND_TANGENT; axis += AXIS_LENGTH) {
      const levers = writeLever(data, axis, TURN_A, armA, a) + writeLever(data, axis, TURN_B, armB, b);
      const inverseMass = data[row + INVERSE_MASS_A] + data[row + INVERSE_MASS_B] + levers;
      if (axis === row) data[row + MASS] = 1 / inverseMass;
      else sliding = Math.max(sliding, inverseMass);
      const along = data[axis] * kept[rubbed] + data[axis + 1] * kept[rubbed + 1] + data[axis + 2] * kept[rubbed + 2];
      data[axis + IMPULSE] = carried * (axis === row ? kept[at + PRESSED] : along);
    }
    data[row + SLIDING_MASS] = 1 / sliding;
    data[row + COUPLING] = coupling(data, row, row + FIRST_TANGENT);
    data[row + COUPLING + 1] = coupling(data, row, row + SECOND_TANGENT);
  }

  /** How fast the gap of a row opens at these velocities. */
  rate(index: number, v: Float64Array): number {
    return rateAlong(this.data, ROW_LENGTH * index, v, this.#ends[2 * index], this.#ends[2 * index + 1]);
  }

  /** Applies each row's impulses, as the guess from which the passes start. */
  warmStart(v: Float64Array): void {
    const { data, count } = this;
    const ends = this.#ends;
    for (let index = 0, row = 0; index < count; index++, row += ROW_LENGTH) {
      const pressed = data[row + IMPULSE];
      if (pressed === 0) continue;
      const first = data[row + FIRST_TANGENT + IMPULSE];
      const second = data[row + SECOND_TANGENT + IMPULSE];
      strike(data, row, v, ends[2 * index], ends[2 * index + 1], pressed, first, second);
    }
  }

  /** Lets each row in turn obey its law, without pulling, and with friction inside Coulomb's cone. */
  pass(v: Float64Array): void {
    const { data, count } = this;
    const ends = this.#ends;
    for (let index = 0, row = 0; index < count; index++, row += ROW_LENGTH) {
      const a = ends[2 * index];
      const b = ends[2 * index + 1];
      const before = data[row + IMPULSE];
      const change = data[row + PUSH] - data[row + GAIN] * rateAlong(data, row, v, a, b) - data[row + DECAY] * before;
      const pressed = Math.max(0, before + change);
      if (pressed === 0 && before === 0) continue;
      data[row + IMPULSE] = pressed;
      const first = row + FIRST_TANGENT;
      const second = row + SECOND_TANGENT;
      const more = pressed - before;
      const slideS = rateAlong(data, first, v, a, b) + more * data[row + COUPLING];
      const slideT = rateAlong(data, second, v, a, b) + more * data[row + COUPLING + 1];
      let s = data[first + IMPULSE] - data[row + SLIDING_MASS] * slideS;
      let t = data[second + IMPULSE] - data[row + SLIDING_MASS] * slideT;
      const limit = data[row + FRICTION] * pressed;
      if (s * s + t * t > limit * limit) {
        const share = limit / Math.sqrt(s * s + t * t);
        s *= share;
        t *= share;
      }
      strike(data, row, v, a, b, more, s - data[first + IMPULSE], t - data[second + IMPULSE]);
      data[first + IMPULSE] = s;
      data[second + IMPULSE] = t;
    }
  }

  /** Sets `pushed` to 1 at the slots of the bodies that some row now pushes. */
  markPushed(pushed: Uint8Array): void {
    for (let index = 0; index < this.count; index++) {
      if (this.data[ROW_LENGTH * index + IMPULSE] === 0) continue;
      pushed[this.#ends[2 * index] / 6] = pushed[this.#ends[2 * index + 1] / 6] = 1;
    }
  }

  /** Hands the impulses back to the pairs, for the next substep. */
  store(): void {
    const { data } = this;
    for (let index = 0, row = 0; index < this.count; index++, row += ROW_LENGTH) {
      const { kept } = this.pairs[index];
      const at = this.places[index];
      const first = row + FIRST_TANGENT;
      const second = row + SECOND_TANGENT;
      kept[at + PRESSED] = data[row + IMPULSE];
      for (let k = 0; k < 3; k++) {
        kept[at + RUBBED + k] = data[first + IMPULSE] * data[first + k] + data[second + IMPULSE] * data[second + k];
      }
    }
  }
}
