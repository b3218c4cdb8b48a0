/** What `npm start -- ARGS` passes to the command: the demo, unless ARGS name something else. */
export function commandArguments(args: readonly string[]): string[] {
  const isDemo = args.length === 0 || (args[0].startsWith("-") && !/^(-h|--help|-v|--version)$/.test(args[0]));
  return isDemo ? ["demo", ...args] : [...args];
}

export function asksForWebGpu(args: readonly string[]): boolean {
  return args.some((arg, i) => arg === "--backend=webgpu" || (arg === "--backend" && args[i + 1] === "webgpu"));
}
