import type { Remote } from "./worker.js";

/** A call that has run for this many milliseconds is given up for a newer one. */
const PATIENCE = 400;

/**
 * For calls that may take seconds, of which only the newest matters. The returned function resolves to undefined for a
 * call that was overtaken. A worker that is stuck in an old one is replaced.
 */
export function latestOnly<Request, Answer>(
  spawn: () => Remote<{ solve(request: Request): Answer }>,
): (request: Request) => Promise<Awaited<Answer> | undefined> {
  let worker = spawn();
  let running: { answer: Promise<unknown>; since: number; drop(value: undefined): void } | undefined;
  let newest = 0;
  return async (request): Promise<Awaited<Answer> | undefined> => {
    const own = ++newest;
    if (running) {
      const wait = running.since + PATIENCE - performance.now();
      await Promise.race([running.answer, new Promise((resolve) => setTimeout(resolve, wait))]);
      if (own !== newest) return undefined;
    }
    if (running) {
      running.drop(undefined);
      worker.stop();
      worker = spawn();
    }
    return new Promise<Awaited<Answer> | undefined>((resolve, reject) => {
      const answer = worker
        .call("solve", request)
        .then(
          (value) => resolve(own === newest ? value : undefined),
          (error) => (own === newest ? reject(error) : resolve(undefined)),
        )
        .finally(() => {
          running = undefined;
        });
      running = { answer, since: performance.now(), drop: resolve };
    });
  };
}
