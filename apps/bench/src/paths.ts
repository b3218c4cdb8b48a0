import { fileURLToPath } from "node:url";

/** The repository. This file and the bundle lie equally deep in it. */
export const ROOT: string = fileURLToPath(new URL("../../..", import.meta.url));
