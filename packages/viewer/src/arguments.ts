import type { AssemblyPart, AssemblyResult } from "@unclash/core";
import { refuseOption, refuseUnknownOptions } from "@unclash/math/internal";
import type { ViewOptions } from "./view.js";

export function checkArguments(
  caller: string,
  result: AssemblyResult,
  parts: readonly AssemblyPart[],
  options: ViewOptions,
): void {
  if (result?.version !== 1 || !Array.isArray(result.clashes)) {
    refuseOption("result", "the result of checkAssembly, of version 1", result);
  }
  if (!Array.isArray(parts)) refuseOption("parts", "a list of parts", parts);
  refuseUnknownOptions(caller, options, ["title"]);
  if (options.title !== undefined && typeof options.title !== "string")
    refuseOption("title", "a string", options.title);
}
