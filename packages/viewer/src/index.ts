export { renderReport } from "./report.js";
export type { ViewOptions } from "./view.js";
