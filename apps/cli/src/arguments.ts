import { type Command, type Flags, UsageError, VALUE_SEPARATOR } from "./command.js";

/**
 * Splits a command's arguments into files and flags. A flag's value follows "=" or a space, and may begin with a
 * minus sign, which node:util's parser refuses. After "--" everything is a file.
 */
export function parseArguments(command: Command, args: readonly string[]): { files: string[]; flags: Flags } {
  const files: string[] = [];
  const flags = new Map<string, string>();
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === "--") {
      files.push(...rest.splice(0));
    } else if (arg.startsWith("-")) {
      const [given, ...afterEquals] = arg.split("=");
      const flag = command.flags.find(({ name }) => `--${name}` === given);
      if (!flag) {
        const known = command.flags.map(({ name }) => `--${name}`).join(", ");
        throw new UsageError(`${command.name} has no option "${given}"; it has ${known}`);
      }
      const earlier = flags.get(flag.name);
      if (earlier !== undefined && !flag.repeats) throw new UsageError(`${given} is given twice`);
      if (!flag.value && afterEquals.length > 0) throw new UsageError(`${given} takes no value`);
      const value = flag.value && afterEquals.length === 0 ? rest.shift() : afterEquals.join("=");
      if (flag.value && (!value || value.startsWith("--"))) {
        throw new UsageError(`${given} needs a value, as in ${given}=${flag.value}`);
      }
      flags.set(flag.name, earlier === undefined ? (value ?? "") : earlier + VALUE_SEPARATOR + value);
    } else {
      files.push(arg);
    }
  }
  return { files, flags };
}

export function checkFileCount(command: Command, files: readonly string[]): void {
  const takesMany = command.files.some((name) => name.endsWith("..."));
  if (takesMany ? files.length >= command.files.length : files.length === command.files.length) return;
  const wanted = ["no files", "one file", "two files"][command.files.length] + (takesMany ? " or more" : "");
  const given = files.length > 0 ? `: ${files.map((file) => `"${file}"`).join(", ")}` : "";
  throw new UsageError(`${command.name} takes ${wanted}, but got ${files.length}${given}`);
}
