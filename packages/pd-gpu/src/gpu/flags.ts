// WebGPU's constants. Dawn does not put `GPUBufferUsage` and `GPUMapMode` in Node's global scope, and neither do we.
export const MAP_READ = 0x01;
export const COPY_SRC = 0x04;
export const COPY_DST = 0x08;
export const UNIFORM = 0x40;
export const STORAGE = 0x80;
export const MAP_MODE_READ = 0x01;
export const COMPUTE_STAGE = 0x04;
