// A soak's worker whose library has one fault of each kind.
import { allocate } from "@unclash/wasm";
import { LIBRARY } from "../src/soak/library.js";
import { serve } from "../src/soak/serve.js";

const hoard = [];

await serve({
  ...LIBRARY,
  isClear: (...args) => !LIBRARY.isClear(...args),
  raycast: () => ({ distance: 1, point: [0, Number.NaN, 0], normal: [0, 0, 1], triangle: 0 }),
  containsPoint: () => {
    throw new TypeError("planted");
  },
  intersectingPairs: (...args) => {
    allocate(1);
    return LIBRARY.intersectingPairs(...args);
  },
  saveShape: (shape) => {
    hoard.push(new Array(200_000).fill(0.5));
    allocate(2 ** 23);
    return LIBRARY.saveShape(shape);
  },
  interference: () => {
    for (;;);
  },
});
