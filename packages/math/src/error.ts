/** Why a call was refused. Programs may branch on these: a code keeps its meaning in every release. */
export type ErrorCode =
  | "invalid-mesh"
  | "invalid-pose"
  | "invalid-argument"
  | "invalid-shape"
  | "disposed"
  | "too-large"
  | "out-of-memory"
  | "not-converged"
  | "unreadable-file"
  | "invalid-file"
  | "unsupported-format"
  | "no-webgpu"
  | "gpu-failure";

/** The one error class of every Unclash package. `message` gives the cause in words. */
export class UnclashError extends Error {
  override readonly name: string = "UnclashError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Names a value that a caller passed, briefly, for an error message. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (value === null || typeof value !== "object") return String(value);
  if (value instanceof Promise) return "a Promise (is an await missing?)";
  // The `length` of a three.js vector is a method.
  const { length } = value as { length?: unknown };
  return typeof length === "number" ? `a list of ${length} items` : "an object";
}
