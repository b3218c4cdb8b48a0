import { once } from "node:events";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { answers } from "./answers.js";
import { threeAnswer } from "./three-answer.js";

if (isMainThread) {
  const [worker] = await once(new Worker(new URL(import.meta.url)), "message");
  console.log(JSON.stringify({ main: await answers(), three: threeAnswer(), worker }));
} else {
  parentPort.postMessage(await answers());
}
