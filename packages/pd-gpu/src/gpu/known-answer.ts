import { compile, type Dispatch, dispatch } from "./dispatch.js";
import { checked, gpuFailure } from "./failure.js";
import { COPY_DST, COPY_SRC, MAP_READ, STORAGE } from "./flags.js";

const ROUNDS = 5000;

const SHADER = /* wgsl */ `
@group(0) @binding(0) var<storage, read_write> answer: vec2u;

@compute @workgroup_size(1)
fn main() {
  // The buffer starts as zeros, which the compiler cannot know.
  var hash = answer.x;
  var sum = f32(answer.y);
  for (var round = 0u; round < ${ROUNDS}u; round++) {
    hash = hash * 31u + round;
    sum += 0.5 * f32(hash >> 24u);
  }
  answer = vec2u(hash, u32(2.0 * sum));
}`;

/** Throws unless the device computes: some back ends accept every command and return garbage. */
export async function checkKnownAnswer(device: GPUDevice): Promise<void> {
  let hash = 0;
  let sum = 0;
  for (let round = 0; round < ROUNDS; round++) {
    hash = (Math.imul(hash, 31) + round) >>> 0;
    sum += hash >>> 24;
  }
  const [pipeline] = await compile(device, SHADER, ["main"], ["storage"]);
  const work = await checked(device, (): Dispatch => {
    const output = device.createBuffer({ size: 8, usage: STORAGE | COPY_SRC });
    const readBack = device.createBuffer({ size: 8, usage: MAP_READ | COPY_DST });
    return { launches: [{ pipeline, workgroups: 1 }], buffers: [output], output, readBack };
  });
  try {
    const answer = new Uint32Array(await dispatch(device, work));
    if (answer[0] !== hash || answer[1] !== sum) throw gpuFailure("it gave a wrong answer to a test shader");
  } finally {
    work.output.destroy();
    work.readBack.destroy();
  }
}
