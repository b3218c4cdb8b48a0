// An exact sum of products of float64 numbers. It is kept as terms whose bits do not overlap, smallest first, with
// no zeros, so the last term has the sign of the whole. Exact unless a product overflows or underflows.

/** Each addition makes at most one more term, and `orient3d` makes at most 192 additions. */
const terms = memory.data(8 * 192, 8);
let termCount = 0;

/** What rounding dropped from `sum` = a + b. @inline */
export function sumError(a: f64, b: f64, sum: f64): f64 {
  const partOfB = sum - a;
  return a - (sum - partOfB) + (b - partOfB);
}

/** The upper 26 bits of `value`. @inline */
function upperHalf(value: f64): f64 {
  const spread = 134217729 * value;
  return spread - (spread - value);
}

/** What rounding dropped from `product` = a * b. */
export function productError(a: f64, b: f64, product: f64): f64 {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aLow * bLow - (product - aHigh * bHigh - aLow * bHigh - aHigh * bLow);
}

function addTerm(value: f64): void {
  if (value === 0) return;
  let carry = value;
  let kept = 0;
  for (let i = 0; i < termCount; i++) {
    const term = load<f64>(terms + (i << 3));
    const sum = carry + term;
    const error = sumError(carry, term, sum);
    if (error !== 0) store<f64>(terms + (kept++ << 3), error);
    carry = sum;
  }
  if (carry !== 0) store<f64>(terms + (kept++ << 3), carry);
  termCount = kept;
}

export function clearSum(): void {
  termCount = 0;
}

export function addProduct(a: f64, b: f64): void {
  if (a === 0 || b === 0) return;
  const product = a * b;
  addTerm(productError(a, b, product));
  addTerm(product);
}

export function addTripleProduct(a: f64, b: f64, c: f64): void {
  if (a === 0 || b === 0 || c === 0) return;
  const product = a * b;
  addProduct(productError(a, b, product), c);
  addProduct(product, c);
}

export function signOfSum(): i32 {
  if (termCount === 0) return 0;
  return load<f64>(terms + ((termCount - 1) << 3)) > 0 ? 1 : -1;
}
