import type { PoolArea, PoolPoint } from "./scene.js";
import type { PoolFishState } from "./state.js";
import type { PoolCommand, PoolView } from "./strategy.js";
import { clamp, cosine, magnitude, sine } from "./trig.js";

function centreOf({ min, max }: PoolArea): PoolPoint {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
}

function gapBetween(a: PoolPoint, b: PoolPoint): number {
  return magnitude(a[0] - b[0], a[1] - b[1]);
}

/** Turns to the target, and swims as far as it faces it. */
function swimTo({ scene }: PoolView, { position, angle }: PoolFishState, target: PoolPoint, pace: number): PoolCommand {
  const distance = gapBetween(target, position) || 1;
  const [x, y] = [(target[0] - position[0]) / distance, (target[1] - position[1]) / distance];
  const [cos, sin] = [cosine(angle), sine(angle)];
  const ahead = x * cos + y * sin;
  const left = y * cos - x * sin;
  const turn = ahead > 0 ? 6 * left : (left < 0 ? -1 : 1) * scene.fish.maxTurn;
  return { speed: ahead > 0 ? pace * scene.fish.maxSpeed * ahead * ahead : 0, turn };
}

/** Pushes the ball at the goal when it is behind the ball, and otherwise swims round to get there. */
function attack(view: PoolView, fish: PoolFishState): PoolCommand {
  const { scene, team, ball } = view;
  const goal = centreOf(scene.teams[1 - team].goal);
  const [x, y] = [ball.position[0] + 0.3 * ball.velocity[0], ball.position[1] + 0.3 * ball.velocity[1]];
  // From a wing it aims in front of the goal, since the post is in the way.
  const aim: PoolPoint = [goal[0] - Math.sign(goal[0]) * 0.6 * Math.abs(y - goal[1]), goal[1]];
  const range = gapBetween(aim, [x, y]) || 1;
  const [dx, dy] = [(aim[0] - x) / range, (aim[1] - y) / range];
  const behind = (x - fish.position[0]) * dx + (y - fish.position[1]) * dy;
  const aside = (fish.position[1] - y) * dx - (fish.position[0] - x) * dy;
  const near = scene.ball.radius + scene.fish.length / 2;

  const isLinedUp = behind > 1.5 * Math.abs(aside);
  const back = isLinedUp ? 0.5 * scene.ball.radius + Math.abs(aside) : 1.4 * near;
  const round = behind < 0 ? (aside < 0 ? -near : near) : 0;
  const spot: PoolPoint = [x - back * dx - round * dy, y - back * dy + round * dx];
  const margin = scene.fish.width / 2;
  const isReachable = Math.abs(spot[0]) < scene.size[0] / 2 - margin && Math.abs(spot[1]) < scene.size[1] / 2 - margin;
  if (isReachable) return swimTo(view, fish, spot, 1);
  // There is no getting behind a ball at the wall, so it sweeps it away with its body.
  if (gapBetween(fish.position, ball.position) > 0.95 * near) return swimTo(view, fish, ball.position, 1);
  return { speed: scene.fish.maxSpeed / 3, turn: (aside < 0 ? -1 : 1) * scene.fish.maxTurn };
}

/** Waits between the ball and its own goal, on alternate wings by its rank. */
function support(view: PoolView, fish: PoolFishState, rank: number): PoolCommand {
  const { scene, team, ball } = view;
  const home = centreOf(scene.teams[team].goal);
  const share = 0.7 / Math.ceil(rank / 2);
  const wing = (rank % 2 === 1 ? 1 : -1) * Math.sign(home[0]) * 0.2 * scene.size[1];
  const post: PoolPoint = [home[0] + share * (ball.position[0] - home[0]), 0.4 * ball.position[1] + wing];
  const distance = gapBetween(fish.position, post);
  if (distance < scene.fish.length / 2) return swimTo(view, fish, ball.position, 0);
  return swimTo(view, fish, post, clamp(distance / (2 * scene.fish.length), 0, 1));
}

/**
 * The fish nearest to the ball attacks, and the others cover. It keeps no memory, and does not plan round obstacles:
 * every few seconds it backs off a little at random, which undoes most deadlocks.
 */
export function simplePoolStrategy(view: PoolView): PoolCommand[] {
  const { own, ball, scene, period, team } = view;
  const ranges = own.map(({ position }: PoolFishState): number => gapBetween(position, ball.position));
  const attacker = ranges.indexOf(Math.min(...ranges));
  let rank = 0;
  return own.map((fish: PoolFishState, i: number): PoolCommand => {
    const command = i === attacker ? attack(view, fish) : support(view, fish, ++rank);
    const isBackingOff = (period + 23 * i + 40 * team) % 80 >= 72;
    return isBackingOff ? { speed: -scene.fish.maxSpeed, turn: 4 * view.random() * scene.fish.maxTurn } : command;
  });
}
