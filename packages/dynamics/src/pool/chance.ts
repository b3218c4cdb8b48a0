// Random numbers as a hash of what they are for. There is no generator, so there is none to save, and one draw never
// shifts another.

export const FOR_TRACK = 1;
export const FOR_KICK_OFF = 2;
export const FOR_STRATEGY = 3;

function mix(hash: number, word: number): number {
  let bits = (hash ^ word) + 0x9e3779b9;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** Uniform from 0 up to 1. The arguments are 32-bit integers. */
export function chance(seed: number, purpose: number, owner: number, occasion: number, draw: number): number {
  return (mix(mix(mix(mix(mix(0, seed), purpose), owner), occasion), draw) >>> 0) / 0x1_0000_0000;
}
