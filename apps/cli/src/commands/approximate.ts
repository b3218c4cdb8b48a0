import type { Command } from "../command.js";
import { infoCommand } from "./info.js";

// PLACEHOLDER
export const approximateCommand: Command = { ...infoCommand, name: "approximate" };
