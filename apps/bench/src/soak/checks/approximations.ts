import type { Approximation } from "@unclash/core";
import { signedDistanceTo } from "@unclash/testkit/bodies";
import { distanceCeiling } from "@unclash/testkit/body-pairs";
import { translation } from "@unclash/testkit/poses";
import type { Specimen } from "../specimens.js";
import { CONVEX_ROUNDING, SLACK_IN_EPSILONS } from "../stage.js";
import { type Case, type Check, insist, insistAtMost, requireFinite, type Trial } from "../trial.js";
import { probePoint, slackAt } from "./probes.js";

const POINTS = 40;

/** Undefined for a single point, which is refused as needing none. */
function approximationOf({ ask, random, own }: Case, { shape, isSolid }: Specimen): Approximation | undefined {
  if (shape.vertexCount === 1) return undefined;
  const side = isSolid && random.integer(0, 2) === 0 ? "inner" : "outer";
  const kinds = random.pick([undefined, ["sphere"], ["aabb", "obb"], ["cylinder", "prism"], ["dop", "hull"]] as const);
  const maxNodes = random.pick([1, 1, 3, 7]);
  const approximation = own(ask.approximate(shape, { side, maxNodes, kinds }));
  requireFinite("approximate", [approximation.error, approximation.nodes]);
  insistAtMost(approximation.nodeCount, maxNodes, "there are at most maxNodes nodes");
  return approximation;
}

export function checkApproximate(shared: Case): Check {
  return (trial: Trial): void => {
    const actor = trial.stage.b.at(translation([0, 0, 0]));
    const approximation = approximationOf(shared, actor.specimen);
    if (!approximation) return;
    const { side, error } = approximation;
    const isSampled = trial.consultsOracle();
    for (let i = 0; i < POINTS; i++) {
      const point = probePoint(trial, actor);
      const slack = slackAt(actor, point);
      const height = isSampled
        ? signedDistanceTo(actor.body, point)
        : trial.ask.signedDistance(actor.shape, actor.pose, point);
      if (approximation.contains(point)) {
        insistAtMost(height, (side === "outer" ? error : 0) + slack, `an ${side} approximation stays near its shape`);
      } else if (side === "outer") {
        insistAtMost(-height, slack, "an outer approximation covers its shape");
      }
    }
  };
}

export function checkBounds(shared: Case): Check {
  const [first, second] = shared.specimens.map((specimen: Specimen) => approximationOf(shared, specimen));
  return (trial: Trial): void => {
    const { ask, random, stage } = trial;
    const { a, b } = stage;
    // The volumes are convex, whatever the shapes are.
    const slack = Math.max(stage.slack, SLACK_IN_EPSILONS * CONVEX_ROUNDING * Math.max(a.arm, b.arm));
    if (!first || !second) return;
    const both = [first, a.pose, second, b.pose] as const;
    const options = random.pick([{}, {}, { maxLevel: random.integer(0, 1) }, { exact: true }]);
    const { distance, pointA } = ask.distance(...stage.both);
    const draw = random.integer(0, 9);
    const query = draw < 5 ? ask.distanceBounds : draw < 9 ? ask.intersectionBounds : ask.contactBounds;
    const found = query(...both, options);
    const { status, lower, upper } = found;
    trial.gaveUp = status === "budget";
    insist(lower <= distance + slack && distance <= upper + slack, "the bounds hold the distance", found, distance);
    if (query === ask.distanceBounds && status === "complete") {
      const errors = first.error * a.scale + second.error * b.scale;
      insistAtMost(upper - lower, errors + slack, "the bounds are within the two errors");
    }
    if ("verdict" in found && found.verdict === "intersecting") insistAtMost(distance, slack, "the verdict holds");
    if ("verdict" in found && found.verdict === "apart") insist(!ask.intersects(...stage.both), "the verdict holds");
    if (trial.consultsOracle())
      insistAtMost(lower, distanceCeiling(a.body, b.body, pointA) + slack, "the oracle agrees");
  };
}
