// What kernels get from JavaScript: the allocator and a clock. Sizes are f64 so that a product of counts cannot wrap around.
// A failed allocation throws through the kernel, so every entry point must set up its own state afresh.

export declare function allocate(bytes: f64): usize;
export declare function reallocate(address: usize, bytes: f64): usize;
export declare function free(address: usize): void;
/** As `performance.now()`. */
export declare function now(): f64;
