import { answers } from "./answers.js";
import { threeAnswer } from "./three-answer.js";

const inWorker = new Promise((resolve, reject) => {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => reject(new Error(`The worker failed: ${message}`));
});

Promise.all([answers(), inWorker]).then(([main, worker]) => {
  document.querySelector("output").textContent = JSON.stringify({ main, three: threeAnswer(), worker });
});
