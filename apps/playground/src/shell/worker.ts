// Calls into a worker, with its functions' types. The worker's file passes them to `serve`.

type Functions = Record<string, (...args: never[]) => unknown>;
type Request = { id: number; name: string; args: never[] };
type Reply = { id: number; value?: unknown; error?: string } | { news: unknown };

export interface Remote<Api extends Functions> {
  /** Rejects with the worker's message if the function throws. Never settles once the worker is stopped. */
  call<Name extends keyof Api & string>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>>;
  /** Ends the worker, even in the middle of a call. Leaving the scene does that too. */
  stop(): void;
}

/**
 * Vite finds a worker only by the literal `new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })`,
 * so the scene writes that. `onNews` gets whatever the worker passes to `announce`.
 */
export function connect<Api extends Functions, News = never>(
  worker: Worker,
  signal: AbortSignal,
  onNews?: (news: News) => void,
): Remote<Api> {
  const pending = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  let nextId = 0;
  let failure: Error | undefined;
  worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
    if ("news" in data) return void onNews?.(data.news as News);
    if (data.error === undefined) pending.get(data.id)?.resolve(data.value as never);
    else pending.get(data.id)?.reject(new Error(data.error));
    pending.delete(data.id);
  };
  worker.onerror = (event): void => {
    failure = new Error(`The scene's worker failed: ${event.message ?? "it could not be loaded"}. Reload the page.`);
    for (const { reject } of pending.values()) reject(failure);
    pending.clear();
  };
  const stop = (): void => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    signal.removeEventListener("abort", stop);
  };
  if (signal.aborted) stop();
  else signal.addEventListener("abort", stop);
  return {
    stop,
    call: (name, ...args) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        pending.set(nextId, { resolve, reject });
        worker.postMessage({ id: nextId++, name, args });
      }),
  };
}

/** In the worker. Calls start in order; one that awaits lets the next begin. */
export function serve(api: Functions): void {
  addEventListener("message", async ({ data: { id, name, args } }: MessageEvent<Request>) => {
    try {
      postMessage({ id, value: await api[name](...args) });
    } catch (error) {
      postMessage({ id, error: error instanceof Error ? error.message : String(error) });
    }
  });
}

/** In the worker: progress, or a frame of a simulation. */
export function announce<News>(news: News): void {
  postMessage({ news });
}

/**
 * For input that comes faster than its answers. The returned function runs `job`, or if that is under way, once more
 * after it, however often it was asked meanwhile. Its promise settles when no run is left.
 */
export function coalesce(job: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let isWanted = false;
  const drain = async (): Promise<void> => {
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      running = undefined;
    }
  };
  return () => {
    isWanted = true;
    running ??= Promise.resolve().then(drain);
    return running;
  };
}
