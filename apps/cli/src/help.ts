import type { Command } from "./command.js";
import { formatTable } from "./format.js";

const EXIT_STATUSES =
  "Exit status: 0 done; 1 a check found an overlap; 2 bad input or usage; 3 incomplete, or an internal failure.";

export function generalHelp(commands: readonly Command[]): string {
  return `Exact collision queries on triangle meshes: STL, OBJ, PLY, OFF and glTF files.

Usage: unclash COMMAND [options]

${formatTable(commands.map((command) => [signature(command), command.summary]))}
"unclash COMMAND --help" lists a command's options, and "unclash --version" prints the version.
${EXIT_STATUSES}
`;
}

export function commandHelp(command: Command): string {
  return `Usage: unclash ${signature(command)} [options]

${command.description}

${formatTable(command.flags.map(({ name, value, help }) => [value ? `--${name}=${value}` : `--${name}`, help]))}
Example: ${command.example}
${EXIT_STATUSES}
`;
}

function signature(command: Command): string {
  return [command.name, ...command.files].join(" ");
}
