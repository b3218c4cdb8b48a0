export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

export function formatLength(length: number, digits: number = 4): string {
  return length === 0 ? "0" : length.toPrecision(digits);
}

export function formatTime(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  // Browsers round their clocks to about 0.1 ms.
  return milliseconds < 0.1 ? "< 0.1 ms" : `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}
