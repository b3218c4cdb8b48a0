import type { AssemblyPart, AssemblyResult } from "@unclash/core";
import { refuseOption } from "@unclash/math/internal";
import { checkArguments } from "./arguments.js";
import { toModel } from "./model.js";
import { showView, type Viewer, type ViewOptions } from "./view.js";

export type { Viewer, ViewOptions };

/** Adds the report's view to `element`, and fills it: give the element a height. Its styles are its own. */
export function mountViewer(
  element: Element,
  result: AssemblyResult,
  parts: readonly AssemblyPart[],
  options: ViewOptions = {},
): Viewer {
  if (typeof element?.append !== "function") refuseOption("element", "an element of the page", element);
  checkArguments("mountViewer", result, parts, options);
  return showView(element, result, toModel(result, parts), options);
}
