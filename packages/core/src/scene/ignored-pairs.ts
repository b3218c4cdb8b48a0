/** A body's id, or a group's name. */
export type SceneMember = number | string;

/** A symmetric relation on bodies and groups. */
export class IgnoredPairs {
  readonly #partners: Map<SceneMember, Set<SceneMember>> = new Map();

  get isEmpty(): boolean {
    return this.#partners.size === 0;
  }

  add(a: SceneMember, b: SceneMember): void {
    this.#partners.set(a, (this.#partners.get(a) ?? new Set<SceneMember>()).add(b));
    this.#partners.set(b, (this.#partners.get(b) ?? new Set<SceneMember>()).add(a));
  }

  delete(a: SceneMember, b: SceneMember): void {
    this.#unlink(a, b);
    this.#unlink(b, a);
  }

  /** Deletes every pair that `member` is in. */
  forget(member: SceneMember): void {
    for (const partner of this.#partners.get(member) ?? []) this.delete(member, partner);
  }

  /** Whether `member` is paired with this body, or with its group. */
  links(member: SceneMember | undefined, id: number, group: string | undefined): boolean {
    const partners = member === undefined ? undefined : this.#partners.get(member);
    return partners !== undefined && (partners.has(id) || (group !== undefined && partners.has(group)));
  }

  #unlink(from: SceneMember, to: SceneMember): void {
    const partners = this.#partners.get(from);
    if (partners?.delete(to) && partners.size === 0) this.#partners.delete(from);
  }
}
