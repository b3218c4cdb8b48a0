// The planes of a cell. A cell keeps only its corners, so each cut is recorded here, chained to the one before it.
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { Cell } from "../cell";
import { margin } from "./solid";

const WALL_BYTES = 48;

/** The cell lies where normal . x <= level. */
@unmanaged
export class Wall extends Vec3 {
  level: f64;
  /** Its bit in the cell's `planes()`. */
  plane: u64;
  previous: i32;
}

export const walls = changetype<List>(memory.data(LIST_BYTES, 4));

const along = changetype<Vec3>(memory.data(24, 8));
/** A centre, and then half the sides. */
const box = memory.data(48, 8);

/** A cell that holds points, rather than translations, has other uses for two fields. */
@unmanaged
export class WalledCell extends Cell {
  /** No point of the cell has a greater sum of depths. The queue puts the greatest first. @inline */
  bound(): f64 {
    return -this.near;
  }

  /** @inline */
  setBound(bound: f64): void {
    this.near = -bound;
  }

  /** The number of its latest wall, or -1. @inline */
  lastWall(): i32 {
    return this.ballOfA;
  }

  /** How many times it has been split. @inline */
  generation(): i32 {
    return this.ballOfB;
  }

  /** @inline */
  age(): void {
    this.ballOfB++;
  }

  start(centre: Vec3, half: Vec3): void {
    this.setBound(Infinity);
    this.ballOfB = 0;
    walls.length = 0;
    this.setWalledBox(centre, half);
  }

  /** Becomes the box that holds it, with `room` to spare. Its bound still holds for the points that it stood for. */
  enclose(room: f64): void {
    for (let axis = 0; axis < 3; axis++) {
      along.set(f64(axis === 0), f64(axis === 1), f64(axis === 2));
      const extent = this.extent(along);
      const low = -f64x2.extract_lane(extent, 0);
      const high = f64x2.extract_lane(extent, 1);
      store<f64>(box + 8 * axis, 0.5 * (low + high));
      store<f64>(box + 8 * axis, 0.5 * (high - low) + room, 24);
    }
    this.setWalledBox(vec3At(box), vec3At(box + 24));
  }

  private setWalledBox(centre: Vec3, half: Vec3): void {
    this.setBox(centre, half);
    this.ballOfA = -1;
    for (let side = 0; side < 6; side++) {
      const axis = side % 3;
      const sign: f64 = side < 3 ? 1 : -1;
      const wall = this.addWall(u64(1) << side, sign * centre.component(axis) + half.component(axis));
      wall.set(axis === 0 ? sign : 0, axis === 1 ? sign : 0, axis === 2 ? sign : 0);
    }
  }

  /**
   * As `clip`, for a unit normal, but it may keep a sliver more. Corners that lie in the plane would fall on either side
   * of it by rounding, and breed false edges.
   */
  cut(normal: Vec3, wanted: f64, sign: f64): void {
    let level = wanted;
    for (let index = 0, moves = 0; index < this.cornerCount && moves < 8; index++) {
      if (abs(normal.dot(this.corner(index)) - level) >= margin / 8) continue;
      level += (sign * margin) / 4;
      moves++;
      index = -1;
    }
    const before = this.planes();
    this.clip(normal, level, sign);
    const added = this.planes() & ~before;
    if (added !== 0) this.addWall(added, sign * level).setScaled(normal, sign);
  }

  private addWall(plane: u64, level: f64): Wall {
    const wall = changetype<Wall>(walls.push(WALL_BYTES));
    wall.level = level;
    wall.plane = plane;
    wall.previous = this.ballOfA;
    this.ballOfA = walls.length - 1;
    return wall;
  }
}

/** @inline */
export function wallAt(index: i32): Wall {
  return changetype<Wall>(walls.at(index, WALL_BYTES));
}
