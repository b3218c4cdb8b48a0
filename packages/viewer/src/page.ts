// The script of a report.
import { unpackPayload } from "./payload.js";
import { showView } from "./view.js";

const { result, model, options } = unpackPayload(document.getElementById("payload")?.textContent ?? "");
if (options.title) document.title = `${options.title}: clash report`;
showView(document.getElementById("viewer") as Element, result, model, options).focus();
