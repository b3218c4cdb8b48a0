import { add, dot, scale, subtract, type Vec3 } from "@unclash/math";
import type { HapticContact } from "./depths.js";
import { norm } from "./frame.js";

/** Contacts that lie together, near and penetrating alike. */
export interface HapticCluster {
  /** The same from tick to tick, while the cluster moves less than its radius in each. */
  id: number;
  /** The mean of its contacts' points, weighted by their forces. */
  point: Vec3;
  /** On the tool: the sum of its contacts' forces. */
  force: Vec3;
  /** The least of its contacts' distances: negative where the cluster penetrates. */
  distance: number;
  /** The strongest first. */
  contacts: HapticContact[];
}

interface Known {
  readonly id: number;
  readonly point: Vec3;
}

export class Clusterer {
  readonly #radius: number;
  #known: Known[] = [];
  #nextId: number = 0;

  constructor(radius: number) {
    this.#radius = radius;
  }

  /** The strongest contact that is in no cluster yet starts the next one. */
  group(contacts: HapticContact[]): HapticCluster[] {
    const groups: HapticContact[][] = [];
    contacts.sort((a: HapticContact, b: HapticContact): number => dot(b.force, b.force) - dot(a.force, a.force));
    for (const contact of contacts) {
      const home = groups.find((group: HapticContact[]): boolean => this.#isNear(group[0].point, contact.point));
      if (home) home.push(contact);
      else groups.push([contact]);
    }
    const clusters = groups.map((group: HapticContact[]): HapticCluster => this.#sum(group));
    this.#known = clusters.map(({ id, point }: HapticCluster): Known => ({ id, point: [...point] }));
    return clusters;
  }

  #isNear(a: Vec3, b: Vec3): boolean {
    return norm(subtract(a, b)) <= this.#radius;
  }

  #sum(contacts: HapticContact[]): HapticCluster {
    let force: Vec3 = [0, 0, 0];
    let point: Vec3 = [...contacts[0].point];
    let [weight, distance] = [0, Infinity];
    for (const contact of contacts) {
      const strength = norm(contact.force);
      weight += strength;
      if (strength > 0) point = add(point, scale(subtract(contact.point, point), strength / weight));
      force = add(force, contact.force);
      distance = Math.min(distance, contact.distance);
    }
    const at = this.#known.findIndex((known: Known): boolean => this.#isNear(known.point, point));
    const id = at < 0 ? this.#nextId++ : this.#known.splice(at, 1)[0].id;
    return { id, point, force, distance, contacts };
  }
}
