import type { Entry } from "./entry.js";

const MIB = 2 ** 20;
const BASE_BYTES = 128 * MIB;
const BYTES_PER_FILE_BYTE = 256;
const MOST_BYTES = 8192 * MIB;

/**
 * The memory that reading one file may take. Compression, sharing and instancing let a few bytes stand for any number,
 * so every such claim is paid from here before it is met.
 */
export class Allowance {
  private granted = BASE_BYTES;
  private spent = 0;

  get bytesLeft(): number {
    return this.granted - this.spent;
  }

  /** Call for each file that is read. */
  grantFor(fileBytes: number): void {
    this.granted = Math.min(MOST_BYTES, this.granted + BYTES_PER_FILE_BYTE * fileBytes);
  }

  spend(bytes: number, claimant: Entry): void {
    this.spent += bytes;
    if (this.spent > this.granted) this.refuse(claimant);
  }

  refuse(claimant: Entry): never {
    const limit = `${Math.round(this.granted / MIB)} MiB, the limit for a file of its size`;
    claimant.fail(`the file unpacks to more than ${limit}`, "too-large");
  }
}
