import { StepError } from "./run.js";

/** Set-up talks on standard error, so that standard output is the command's alone. */
export function say(message: string): void {
  console.error(message);
}

/** Reports something that the tests need and this machine lacks: a banner, or in CI a failure. */
export function reportMissing(message: string): void {
  const rule = "!".repeat(80);
  const banner = `\n${rule}\n${message}\n${rule}\n`;
  if (process.env.CI && !/^(0|false)$/.test(process.env.CI)) throw new StepError(`${banner}In CI this is an error.`);
  say(banner);
}
