import { createShape, distance, IDENTITY, intersectingPairs, intersects } from "@unclash/core";
import { convexDistance, convexIntersects, convexPenetration, createConvexHull } from "@unclash/narrowphase";
import type { Library } from "./library.js";

export const unclashMeshes: Library = {
  name: "Unclash",
  builder: (mesh) => () => {
    const shape = createShape(mesh);
    return {
      queries: {
        intersects: (pose) => () => Number(intersects(shape, pose, shape, IDENTITY)),
        pairs: (pose) => () => intersectingPairs(shape, pose, shape, IDENTITY).length / 2,
        distance: (pose) => () => distance(shape, pose, shape, IDENTITY).distance,
      },
      dispose: () => shape.dispose(),
    };
  },
};

export const unclashHulls: Library = {
  name: "Unclash",
  builder: (mesh) => () => {
    const body = createConvexHull(mesh.positions);
    return {
      queries: {
        intersects: (pose) => () => Number(convexIntersects(body, pose, body, IDENTITY)),
        distance: (pose) => () => convexDistance(body, pose, body, IDENTITY).distance,
        penetration: (pose) => () => convexPenetration(body, pose, body, IDENTITY).depth,
      },
      dispose: () => body.dispose(),
    };
  },
};
