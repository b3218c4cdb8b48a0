// XXH64, for input in whole stripes of 32 bytes. Its four scalar chains outrun what 128-bit multiplication can do.
const PRIME_1: u64 = (u64(0x9e3779b1) << 32) | 0x85ebca87;
const PRIME_2: u64 = (u64(0xc2b2ae3d) << 32) | 0x27d4eb4f;
const PRIME_3: u64 = (u64(0x165667b1) << 32) | 0x9e3779f9;
const PRIME_4: u64 = (u64(0x85ebca77) << 32) | 0xc2b2ae63;

/** @inline */
function absorb(chain: u64, input: u64): u64 {
  return rotl<u64>(chain + input * PRIME_2, 31) * PRIME_1;
}

/** @inline */
function merge(hash: u64, chain: u64): u64 {
  return (hash ^ absorb(0, chain)) * PRIME_1 + PRIME_4;
}

/** `byteLength` is a multiple of 32, and not 0. */
export function xxh64(start: usize, byteLength: u32, seed: u64): u64 {
  let a = seed + PRIME_1 + PRIME_2;
  let b = seed + PRIME_2;
  let c = seed;
  let d = seed - PRIME_1;
  const end = start + byteLength;
  let at = start;
  // Three stripes a round, while they last, spend less on the loop itself.
  for (const lastRound = start + byteLength - (byteLength % 96); at < lastRound; at += 96) {
    a = absorb(absorb(absorb(a, load<u64>(at)), load<u64>(at, 32)), load<u64>(at, 64));
    b = absorb(absorb(absorb(b, load<u64>(at, 8)), load<u64>(at, 40)), load<u64>(at, 72));
    c = absorb(absorb(absorb(c, load<u64>(at, 16)), load<u64>(at, 48)), load<u64>(at, 80));
    d = absorb(absorb(absorb(d, load<u64>(at, 24)), load<u64>(at, 56)), load<u64>(at, 88));
  }
  for (; at < end; at += 32) {
    a = absorb(a, load<u64>(at));
    b = absorb(b, load<u64>(at, 8));
    c = absorb(c, load<u64>(at, 16));
    d = absorb(d, load<u64>(at, 24));
  }
  let hash = rotl<u64>(a, 1) + rotl<u64>(b, 7) + rotl<u64>(c, 12) + rotl<u64>(d, 18);
  hash = merge(merge(merge(merge(hash, a), b), c), d) + u64(byteLength);
  hash = (hash ^ (hash >> 33)) * PRIME_2;
  hash = (hash ^ (hash >> 29)) * PRIME_3;
  return hash ^ (hash >> 32);
}
