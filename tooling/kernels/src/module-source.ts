import { kernelToText } from "../../../packages/wasm/src/kernel-text.js";
import type { CompiledKernel } from "./compile.js";

/** A TypeScript module that carries the kernel as text, and declares its exports. */
export function kernelModuleSource({ binary, declarations }: CompiledKernel): string {
  const members = [...declarations.matchAll(/export function (\w+\(.*\)): (\w+);/g)].map(
    // A kernel's bool arrives as 0 or 1.
    ([, signature, result]: string[]): string => `  ${signature}: ${result === "boolean" ? "0 | 1" : result};`,
  );
  return `// Generated from the package's assembly folder. Do not edit.
import { lazyKernel } from "@unclash/wasm/internal";

export interface Kernel {
${members.join("\n")}
}

export const kernel: () => Kernel = /* @__PURE__ */ lazyKernel<Kernel>(${JSON.stringify(kernelToText(binary))});
`;
}
