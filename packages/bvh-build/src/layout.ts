/** How many children a node can have. */
export type Degree = 2 | 4 | 16;

export const DEGREES: readonly Degree[] = [2, 4, 16];
export const STANDARD_DEGREE = 4;
export const STANDARD_K = 26;
