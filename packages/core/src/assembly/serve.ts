import { refuseOption } from "@unclash/math/internal";
import type { Mesh } from "@unclash/mesh";
import { Runner } from "./runner.js";
import { type AssemblyPort, onMessage, type Reply, type Request } from "./worker-messages.js";

/** Makes this worker serve the `checkAssembly` that started it. Pass `self` on the web, and `parentPort` in Node. */
export function serveAssemblyCheck(port: AssemblyPort): void {
  if (typeof port?.postMessage !== "function") refuseOption("the port", "a worker's self or parentPort", port);
  const reply = (message: Reply): void => port.postMessage(message);
  const meshes: Mesh[] = [];
  const stopper = new AbortController();
  let runner: Runner | undefined;
  let queue = Promise.resolve();

  async function serve(request: Exclude<Request, "stop">): Promise<void> {
    runner ??= new Runner(meshes, request.settings, stopper.signal);
    for (const [number, mesh] of request.meshes) meshes[number] = mesh;
    for (const [job, task] of request.tasks) reply({ job, findings: await runner.run(task) });
  }

  onMessage(port, (request: Request): void => {
    if (request === "stop") stopper.abort();
    else queue = queue.then((): Promise<void> => serve(request)).catch((failure: unknown): void => reply({ failure }));
  });
}
