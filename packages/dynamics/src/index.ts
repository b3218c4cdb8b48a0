export * from "./haptics/index.js";
export * from "./pool/index.js";
export * from "./rigid/index.js";
