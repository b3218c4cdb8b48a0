export { type Distance, distance, intersectingPairs, intersects } from "./pair.js";
