/** npm passes a Ctrl-C on to its child, which so hears it twice. One that comes later than this ends the process. */
const ECHO_MS = 1000;

/** Ctrl-C, and what a scheduler sends when a job's time is up. */
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** While `work` runs, an interrupt aborts its signal instead of ending the process. */
export async function withInterrupt<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const release = (): void => {
    for (const name of SIGNALS) process.off(name, interrupt);
  };
  const interrupt = (): void => {
    controller.abort();
    setTimeout(release, ECHO_MS).unref();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    if (!controller.signal.aborted) release();
  }
}
