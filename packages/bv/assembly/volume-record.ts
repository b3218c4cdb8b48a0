// A volume as kernels see it: its own frame, then a convex body for GJK. src/record.ts writes it.
import { TRANSFORM_BYTES, Transform, transformAt } from "@unclash/math/assembly/transform";
import { Body, bodyAt } from "@unclash/narrowphase/assembly/convex-body";

@unmanaged
export class VolumeRecord {
  /** @inline */
  frame(): Transform {
    return transformAt(changetype<usize>(this));
  }

  /** @inline */
  body(): Body {
    return bodyAt(changetype<usize>(this) + TRANSFORM_BYTES);
  }
}

/** First `inner`, then `outer`. `out` must be neither. */
export function compose(out: Transform, outer: Transform, inner: Transform): void {
  for (let k = 0; k < 3; k++) outer.rotate(out.column(k), inner.column(k));
  outer.apply(out.position(), inner.position());
  out.scale = outer.scale * inner.scale;
}
