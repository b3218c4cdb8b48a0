// Each kind of volume around the same clouds.
import { fitVolume, measureVolume, VOLUME_KINDS, type Volume, volumeDistance, volumesIntersect } from "@unclash/bv";
import { recordBytes } from "@unclash/bv/internal";
import { IDENTITY } from "@unclash/math";
import { blobMesh, boxMesh, cylinderMesh, spoonMesh, torusMesh } from "@unclash/mesh";
import { placeMesh } from "@unclash/testkit/meshes";
import { randomPose } from "@unclash/testkit/poses";
import { createRandom } from "@unclash/testkit/random";
import type { Context, Table } from "../benchmark.js";
import { normalised } from "../meshes.js";
import { geometricMean, mean } from "../statistics.js";
import { overAll } from "../timing.js";

/** As a share of the diagonal: about what the builder allows a hull. */
const HULL_TOLERANCE = 0.005;

export function kindsTable(context: Context): Table {
  const random = createRandom(1);
  const sources = [blobMesh(1, 32), cylinderMesh(0.1, 1), boxMesh([3, 2, 0.2], 8), torusMesh(1, 0.3), spoonMesh()];
  const clouds = sources
    .slice(0, context.quick ? 1 : undefined)
    .map((mesh) => normalised(placeMesh(mesh, randomPose(random))).positions);
  const least = clouds.map((points) => measureVolume(fitVolume(points, "hull")).volume);
  const poses = Array.from({ length: 64 }, () => randomPose(random, 0.7));
  const rows = VOLUME_KINDS.map((kind) => {
    const fit = (points: Float64Array): Volume => fitVolume(points, kind, { tolerance: HULL_TOLERANCE });
    const volumes = clouds.map(fit);
    const pairs = volumes.flatMap((volume) => poses.map((pose) => ({ volume, pose })));
    const [fitting, overlap, distance] = context.time(
      [
        overAll(clouds, fit),
        overAll(pairs, ({ volume, pose }) => volumesIntersect(volume, pose, volume, IDENTITY)),
        overAll(pairs, ({ volume, pose }) => volumeDistance(volume, pose, volume, IDENTITY)),
      ],
      { passes: context.quick ? 1 : 3 },
    );
    const tightness = geometricMean(volumes.map((volume, i) => measureVolume(volume).volume / least[i]));
    const bytes = Math.round(mean(volumes.map(recordBytes)));
    return [kind, tightness, bytes, fitting / clouds.length, overlap / pairs.length, distance / pairs.length];
  });
  return {
    title: "Each kind around a blob, a rod, a plate, a ring and a spoon, turned at random",
    columns: ["Kind", "Volume over the exact hull's", "Bytes", "Fit, µs", "Overlap, µs", "Distance, µs"],
    rows,
  };
}
