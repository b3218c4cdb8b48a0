export const DEFAULT_MAX_BUFFER_BYTES = 256e6;

/** A step tests one pair of nodes or of triangles. */
export interface WorkLimits {
  /** For all rays together. This is what keeps a dispatch short. */
  readonly stepsPerDispatch: number;
  /** A ray gives up after this many. */
  readonly stepsPerRay: number;
  /** The most rays in one dispatch. */
  readonly raysPerBatch: number;
  /** A ray gives up when more pairs than this are waiting. By default it has all the room that it could need. */
  readonly stackSize: number;
  readonly maxBufferBytes: number;
  /** The rays of a query's wide round. Queries that are solved together divide them, down to `leastWidth` each. */
  readonly width: number;
  readonly leastWidth: number;
  /** The rays of each later round, as a share of the wide one's. They are dearer, since few can be culled. */
  readonly refiningShare: number;
}

export const HARDWARE_LIMITS: WorkLimits = {
  stepsPerDispatch: 2 ** 23,
  stepsPerRay: 2 ** 22,
  raysPerBatch: 2 ** 16,
  stackSize: Number.POSITIVE_INFINITY,
  maxBufferBytes: DEFAULT_MAX_BUFFER_BYTES,
  width: 2 ** 15,
  leastWidth: 2 ** 11,
  refiningShare: 1 / 4,
};

export const SOFTWARE_LIMITS: WorkLimits = {
  ...HARDWARE_LIMITS,
  stepsPerDispatch: 2 ** 17,
  raysPerBatch: 2 ** 11,
  width: 2 ** 9,
  leastWidth: 2 ** 9,
  refiningShare: 1 / 16,
};
