// The bottom of the shared memory is cut into slots. Each kernel keeps its static data in a slot of its own, and
// slot 0 stays empty so that address 0 can mean "none". The heap starts above the slots.
export const KERNEL_SLOT_BYTES: number = 2 ** 18;
export const KERNEL_SLOT_COUNT: number = 32;
export const HEAP_START: number = KERNEL_SLOT_BYTES * KERNEL_SLOT_COUNT;
