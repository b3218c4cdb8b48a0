import { randomUUID } from "node:crypto";
import { access, constants, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** A file that the command was asked to write, and could not. */
export class OutputError extends Error {}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

function refuse(path: string, error: Pick<NodeJS.ErrnoException, "code" | "message">): never {
  throw new OutputError(`cannot write ${path}: ${CAUSES[error.code ?? ""] ?? error.message}`);
}

/** Refuses a path that plainly cannot be written, so that a long run does not find out at its end. */
export async function checkOutputPath(path: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) refuse(path, { code: "EISDIR", message: "" });
  await access(existing ? path : `${dirname(path)}/`, constants.W_OK).catch((error) => refuse(path, error));
}

/** Replaces the file whole or not at all: the data goes to a temporary file beside it, which is then renamed. */
export async function writeOutputFile(path: string, data: string | Uint8Array): Promise<void> {
  await checkOutputPath(path);
  const existing = await stat(path).catch(() => undefined);
  // A pipe or a device, such as /dev/stdout, must be written to and not replaced.
  if (existing && !existing.isFile()) return writeFile(path, data).catch((error) => refuse(path, error));

  const target = existing ? await realpath(path) : path;
  const temporary = join(dirname(target), `.unclash-${randomUUID()}.tmp`);
  try {
    await writeFile(temporary, data, { flag: "wx", mode: existing?.mode });
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    refuse(path, error as NodeJS.ErrnoException);
  }
}
