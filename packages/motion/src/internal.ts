// For the other Unclash packages. It may change in any release.

export { planWith } from "./planner/plan.js";
