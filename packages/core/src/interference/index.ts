export { type Interference, type InterferenceOptions, interference } from "./interference.js";
