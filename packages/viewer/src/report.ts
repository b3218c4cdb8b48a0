import type { AssemblyPart, AssemblyResult } from "@unclash/core";
import { checkArguments } from "./arguments.js";
import { PAGE_SCRIPT } from "./generated/page-script.js";
import { toModel } from "./model.js";
import { packPayload } from "./payload.js";
import type { ViewOptions } from "./view.js";

/** The browser itself then refuses every request that the page might make. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** One HTML page that holds everything it needs: the result, the parts' meshes, and the code that shows them. */
export function renderReport(
  result: AssemblyResult,
  parts: readonly AssemblyPart[],
  options: ViewOptions = {},
): string {
  checkArguments("renderReport", result, parts, options);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>Clash report</title>
<style>html, body, #viewer { height: 100%; margin: 0 }</style>
</head>
<body>
<noscript>This report needs JavaScript. Save it, and open it in a browser.</noscript>
<div id="viewer"></div>
<script type="application/json" id="payload">${packPayload({ result, model: toModel(result, parts), options })}</script>
<script>${PAGE_SCRIPT}</script>
</body>
</html>
`;
}
