/** How many children a node can have. */
export type Degree = 2 | 4 | 16;
/** How many faces each bounding polytope has. */
export type DopSize = 6 | 14 | 18 | 26;

export const DEGREES: readonly Degree[] = [2, 4, 16];
export const DOP_SIZES: readonly DopSize[] = [6, 14, 18, 26];
export const STANDARD_DEGREE = 4;
export const STANDARD_K = 26;
