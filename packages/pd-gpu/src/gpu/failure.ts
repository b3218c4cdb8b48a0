import { UnclashError } from "@unclash/math";

const SCOPES: readonly GPUErrorFilter[] = ["internal", "out-of-memory", "validation"];

export function messageOf(cause: unknown): string {
  return String((cause as { message?: unknown } | null)?.message ?? cause).trim();
}

export function gpuFailure(cause: unknown): UnclashError {
  if (cause instanceof UnclashError) return cause;
  return new UnclashError("gpu-failure", `the GPU failed: ${messageOf(cause)}`, { cause });
}

/**
 * Runs `commands` at once, and rejects with "gpu-failure" if the device objects to any of them. They must not await:
 * error scopes are one stack for the whole device, which other code may be using too.
 */
export async function checked<T>(device: GPUDevice, commands: () => T): Promise<T> {
  for (const scope of SCOPES) device.pushErrorScope(scope);
  let result: T | undefined;
  let thrown: unknown;
  try {
    result = commands();
  } catch (error) {
    thrown = error;
  }
  const popped = SCOPES.map((): Promise<unknown> => device.popErrorScope().catch((error: unknown): unknown => error));
  // Running out of memory makes later commands invalid, so it is named first.
  const [validation, memory, internal] = await Promise.all(popped);
  const cause = thrown ?? memory ?? internal ?? validation;
  if (cause) throw gpuFailure(cause);
  return result as T;
}
