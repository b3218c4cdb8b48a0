export { drawPlan } from "./drawing/draw-plan.js";
export * from "./generalized/index.js";
export { type CellClass, classifyPlanarCell, createPlanarSpace, type PlanarSpace } from "./planar/space.js";
export type {
  CentredPlanarCell,
  Configuration,
  PlanarBodies,
  PlanarCell,
  PlanarScene,
  Point2,
  Polygon,
  Ring,
} from "./planar/types.js";
export { type Plan, type PlanMethod, type PlanOptions, plan } from "./planner/plan.js";
export { moveAndSlide, type Slide, type SlideOptions } from "./slide/move-and-slide.js";
export type { Obstacle, SlideContact } from "./slide/slider.js";
export { interpolatePose } from "./sweep/course.js";
export type { SweepContact } from "./sweep/impact.js";
export { type Sweep, type SweepOptions, sweep } from "./sweep/sweep.js";
