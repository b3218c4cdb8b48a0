import type { AssemblyWorker } from "@unclash/core";

export const EXIT = { done: 0, overlap: 1, badInput: 2, incomplete: 3 } as const;

/** A mistake in the command line. */
export class UsageError extends Error {}

export interface Flag {
  readonly name: string;
  /** What the help shows for its value; a switch has none. */
  readonly value?: string;
  readonly help: string;
  /** Whether it may be given more than once. Read such a flag with `valuesOf`. */
  readonly repeats?: boolean;
}

/** The flags given, by name. A switch has the value "". */
export type Flags = ReadonlyMap<string, string>;

/** Joins the values of a flag that repeats. No argument of a process can hold it. */
export const VALUE_SEPARATOR = "\0";

export function valuesOf(flags: Flags, flag: Flag): string[] {
  return flags.get(flag.name)?.split(VALUE_SEPARATOR) ?? [];
}

/** What the process lends to a command. Without it, a command runs on one thread and shows no progress. */
export interface Host {
  readonly startWorker?: () => AssemblyWorker;
  /** Standard error, if it is a terminal. */
  readonly terminal?: { readonly columns?: number; write(text: string): unknown };
}

export type Row = readonly [label: string, text: string];

/** What a command found. */
export interface Report {
  /** Printed with --json. */
  readonly json: unknown;
  /** Printed otherwise: a sentence, then a table. */
  readonly summary: string;
  readonly rows: readonly Row[];
  /** Printed in place of those, by a command that lays out its own output. It must be safe for a terminal. */
  readonly text?: string;
  /** Lines for standard error. */
  readonly warnings?: readonly string[];
  /** EXIT.done by default. */
  readonly status?: number;
}

export interface Command {
  readonly name: string;
  /** One line, for the list of commands. */
  readonly summary: string;
  readonly description: string;
  /** What the help calls each file that the command takes. A name that ends in "..." stands for one or more. */
  readonly files: readonly string[];
  readonly flags: readonly Flag[];
  readonly example: string;
  run(files: readonly string[], flags: Flags, host?: Host): Promise<Report>;
}
