// The ball's velocity: drag, and bounces off whatever it touches.
import { beyondWall, createOverlap, type Figure, measureRound, TOUCH } from "./figure.js";
import { magnitude } from "./trig.js";
import { FREE, trialParts, type World } from "./world.js";

/** Millimetres. Resolution leaves what it has parted a little apart, and that still counts as contact. */
const CONTACT_GAP = 0.5;

export function planBallStep({ ball, ballVelocity, scene }: World, seconds: number): void {
  const kept = 1 / (1 + scene.ball.drag * seconds);
  ballVelocity[0] *= kept;
  ballVelocity[1] *= kept;
  // The substeps were counted before any bounce of this period, so the ball may since have become too fast for them.
  const speed = magnitude(ballVelocity[0], ballVelocity[1]);
  const time = Math.min(seconds, (0.75 * ball.inradius) / speed);
  ball.stepX = ballVelocity[0] * time;
  ball.stepY = ballVelocity[1] * time;
}

/** Off a surface whose normal is (x, y), and which moves along that normal. */
function bounce({ ballVelocity, scene }: World, x: number, y: number, surfaceSpeed: number): void {
  const closing = surfaceSpeed - ballVelocity[0] * x - ballVelocity[1] * y;
  if (closing <= 0) return;
  ballVelocity[0] += (1 + scene.ball.restitution) * closing * x;
  ballVelocity[1] += (1 + scene.ball.restitution) * closing * y;
}

/** A surface's speed is the rate at which it nears the ball's centre, which serves for turning and growing too. */
function bounceOffFigure(world: World, before: Figure, after: Figure, seconds: number): void {
  const contact = createOverlap();
  measureRound(contact, world.ball.trial, after);
  const { depth, x, y } = contact;
  if (depth < -CONTACT_GAP) return;
  measureRound(contact, world.ball.trial, before);
  bounce(world, x, y, (depth - contact.depth) / seconds);
}

/** Call it with a clear trial, before that is kept. */
export function bounceBall(world: World, seconds: number): void {
  const { ball, ballVelocity, scene } = world;
  if (ball.restraint !== FREE) ballVelocity.fill(0);
  if (ball.restraint !== FREE || ball.lastRound === 0) return;
  for (const obstacle of ball.obstacles) {
    for (const [i, part] of trialParts(obstacle).entries()) {
      bounceOffFigure(world, obstacle.stance.parts[i], part, seconds);
    }
  }
  for (const { body } of world.fish) if (body.lastRound > 0) bounceOffFigure(world, body.figure, body.trial, seconds);
  if (beyondWall(ball.trial, 1, 0, scene.size[0]) > -TOUCH) bounce(world, -Math.sign(ball.trial.x), 0, 0);
  if (beyondWall(ball.trial, 0, 1, scene.size[1]) > -TOUCH) bounce(world, 0, -Math.sign(ball.trial.y), 0);

  const speed = magnitude(ballVelocity[0], ballVelocity[1]);
  if (speed <= scene.ball.maxSpeed) return;
  ballVelocity[0] *= scene.ball.maxSpeed / speed;
  ballVelocity[1] *= scene.ball.maxSpeed / speed;
}
