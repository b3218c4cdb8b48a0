/** Exit statuses. 1 is kept for a check that finds an overlap. */
export const EXIT = { done: 0, badInput: 2, incomplete: 3 } as const;

/** A mistake in the command line. */
export class UsageError extends Error {}

export interface Flag {
  readonly name: string;
  /** What the help shows for its value; a switch has none. */
  readonly value?: string;
  readonly help: string;
}

/** The flags given, by name. A switch has the value "". */
export type Flags = ReadonlyMap<string, string>;

export type Row = readonly [label: string, text: string];

/** What a command found. */
export interface Report {
  /** Printed with --json. */
  readonly json: unknown;
  /** Printed otherwise: a sentence, then a table. */
  readonly summary: string;
  readonly rows: readonly Row[];
  /** EXIT.done by default. */
  readonly status?: number;
}

export interface Command {
  readonly name: string;
  /** One line, for the list of commands. */
  readonly summary: string;
  readonly description: string;
  /** What the help calls each file that the command takes. */
  readonly files: readonly string[];
  readonly flags: readonly Flag[];
  readonly example: string;
  run(files: readonly string[], flags: Flags): Promise<Report>;
}
