/** npm passes a Ctrl-C on to its child, which so hears it twice. One that comes later than this ends the process. */
const ECHO_MS = 1000;

/** While `work` runs, Ctrl-C aborts its signal instead of ending the process. */
export async function withInterrupt<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const release = (): void => void process.off("SIGINT", interrupt);
  const interrupt = (): void => {
    controller.abort();
    setTimeout(release, ECHO_MS).unref();
  };
  process.on("SIGINT", interrupt);
  try {
    return await work(controller.signal);
  } finally {
    if (!controller.signal.aborted) release();
  }
}
