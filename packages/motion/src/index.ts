export * from "./generalized/index.js";
