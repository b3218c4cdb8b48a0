// For the other Unclash packages. It may change in any release.

export { lazyKernel } from "./kernel.js";
