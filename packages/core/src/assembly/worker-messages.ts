// What a check and its workers say to each other. Both ends come from one copy of the library.
import type { Mesh } from "@unclash/mesh";
import type { PairSettings } from "./options.js";
import type { Findings, Task } from "./runner.js";

/** One end of a channel between threads, in the web's style or in Node's. */
export type AssemblyPort = { postMessage(message: unknown): void } & (
  | { addEventListener(type: string, listener: (event: Event) => void): void }
  | { on(type: string, listener: (value: unknown) => void): unknown }
);

/** A `Worker` of the web or of node:worker_threads. */
export type AssemblyWorker = AssemblyPort & { terminate(): unknown };

/** Each mesh is sent once, with the first task that needs it. */
export type Request =
  { settings: PairSettings; meshes: [number: number, mesh: Mesh][]; tasks: [job: number, task: Task][] } | "stop";

/** There is one for each task, in order. */
export type Reply = { job: number; findings: Findings } | { failure: unknown };

export function onMessage<Message>(port: AssemblyPort, listener: (message: Message) => void): void {
  if ("on" in port) port.on("message", (message: unknown): void => listener(message as Message));
  else port.addEventListener("message", (event: Event): void => listener((event as MessageEvent).data));
}

/** Calls back if the worker fails to load, throws or ends. */
export function onLoss(worker: AssemblyWorker, listener: (error: unknown) => void): void {
  if ("on" in worker) {
    worker.on("error", listener);
    worker.on("exit", (code: unknown): void => listener(new Error(`a worker ended early, with the status ${code}`)));
  } else {
    worker.addEventListener("error", (event: Event): void =>
      listener(new Error(`a worker failed: ${(event as ErrorEvent).message ?? "it could not be loaded"}`)),
    );
  }
}
