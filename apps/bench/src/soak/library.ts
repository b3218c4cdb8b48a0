import * as core from "@unclash/core";
import * as motion from "@unclash/motion";

export type Library = typeof core & typeof motion;

/** What the soak asks. The checks are handed it, so that a test can put faulty queries in its place. */
export const LIBRARY: Library = { ...core, ...motion };
