// A kernel as printable text, so that no bundler or page has to be told about WebAssembly. Base64 hides repeats from
// gzip, and hexadecimal halves their reach. This gzips to within 3% of the binary, a tenth less than hexadecimal.
//
// The text starts with the COMMON most frequent bytes, spelled out. After that, each of those is one character: its
// place in that list. Any other byte is spelled out, as two characters: the quotient and remainder by COMMON.

const COMMON = 86;
/** The character codes of a first digit of 0, and of a place or second digit of 0. */
const LEAD = 35;
const PLACE = 40;

function spell(byte: number): string {
  return String.fromCharCode(LEAD + Math.floor(byte / COMMON), PLACE + (byte % COMMON));
}

export function kernelToText(binary: Uint8Array): string {
  const counts = new Uint32Array(256);
  for (const byte of binary) counts[byte]++;
  const common = [...counts.keys()].sort((a: number, b: number): number => counts[b] - counts[a]).slice(0, COMMON);
  const write = (byte: number): string =>
    common.includes(byte) ? String.fromCharCode(PLACE + common.indexOf(byte)) : spell(byte);
  return [...common.map(spell), ...Array.from(binary, write)].join("");
}

export function kernelFromText(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; ) {
    const code = text.charCodeAt(at++);
    bytes[length++] = code < PLACE ? COMMON * (code - LEAD) + text.charCodeAt(at++) - PLACE : bytes[code - PLACE];
  }
  return bytes.subarray(COMMON, length);
}
