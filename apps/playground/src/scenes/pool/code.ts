export type Game = "ballFightScene" | "poloScene" | "jellyfishScene";

export const SEED = 7;

export function codeFor(
  game: Game,
  index: number = 0,
  change: object = { effect: { kind: "stun", periods: 30 } },
): string {
  const fields = JSON.stringify(change, (_, value) => (value === undefined ? "undefined" : value))
    .replace(/"(\w+)":/g, "$1: ")
    .replaceAll('"undefined"', "undefined")
    .replaceAll(",", ", ")
    .replaceAll("{", "{ ")
    .replaceAll("}", " }");
  return `
import { createPoolMatch, ${game}, simplePoolStrategy } from "unclash/dynamics";

const match = createPoolMatch(${game}(), { seed: ${SEED} });
match.step([simplePoolStrategy, simplePoolStrategy]); // one period of 100 ms
const { score, ball, fish, obstacles } = match.state(); // plain data, with outlines

const change = ${fields};
match.setObstacle(${index}, { ...match.scene.obstacles[${index}], ...change });`;
}
