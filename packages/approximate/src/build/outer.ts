// Volumes around a piece.

import { type Volume, type VolumeKind, volumeMesh } from "@unclash/bv";
import { cornersAround, extremePoints, formOf, volumeFitter } from "@unclash/bv/internal";
import { pointAt } from "@unclash/math/internal";
import type { Candidate, Fitter } from "./leaves.js";
import { climb, further, type Piece, pointsOf, searchChords } from "./piece.js";
import type { Sequence } from "./random.js";

const PROBED_CORNERS = 48;

/** A search of the volume's corners and chords, cut short once it is plainly `hopeless`. */
function estimateExcess({ part, witness }: Piece, volume: Volume, hopeless: number, random: Sequence): number {
  const isRound = formOf(volume).corners.length === 0;
  const corners = isRound ? volumeMesh(volume, 10).positions : extremePoints(cornersAround(volume), PROBED_CORNERS);
  let found = witness;
  for (let k = 0; k < corners.length / 3 && found.excess <= hopeless; k++) {
    found = further(part.field, found, pointAt(corners, k));
  }
  if (found.excess > hopeless) return Infinity;
  return climb(part.field, random, corners, searchChords(part.field, random, [corners, corners], found, 16)).excess;
}

/** `level` is about the error that the approximation will have. */
export function outerFitter(kinds: readonly VolumeKind[], level: number, random: Sequence): Fitter {
  return {
    candidates(piece: Piece): Candidate[] {
      const fit = volumeFitter(pointsOf(piece.chunks), { padding: piece.part.padding, tolerance: level / 4 });
      let best = Infinity;
      return kinds.toReversed().map((kind: VolumeKind): Candidate => {
        const volume = fit(kind);
        const estimate = estimateExcess(piece, volume, 2 * Math.max(level, best), random);
        best = Math.min(best, estimate);
        return { volume, estimate };
      });
    },
    prove({ part }: Piece, volume: Volume, enough: number, hopeless: number): number {
      const aim = Math.max(enough / 2, Math.min(enough, hopeless - 2 * part.padding));
      return part.field.proveExcess(volume, aim, hopeless - part.padding) + part.padding;
    },
  };
}
