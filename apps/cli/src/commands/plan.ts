import type { Command } from "../command.js";
import { infoCommand } from "./info.js";

// PLACEHOLDER
export const planCommand: Command = { ...infoCommand, name: "plan" };
