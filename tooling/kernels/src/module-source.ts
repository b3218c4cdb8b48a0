import type { CompiledKernel } from "./compile.js";

/**
 * A TypeScript module that carries the kernel as text, so that no bundler or page has to be told about WASM.
 * Hexadecimal keeps repeats aligned with bytes, so it gzips a seventh smaller than base64.
 */
export function kernelModuleSource({ binary, declarations }: CompiledKernel): string {
  const members = [...declarations.matchAll(/export function (\w+\(.*\)): (\w+);/g)].map(
    // A kernel's bool arrives as 0 or 1.
    ([, signature, result]: string[]): string => `  ${signature}: ${result === "boolean" ? "0 | 1" : result};`,
  );
  return `// Generated from the package's assembly folder. Do not edit.
import { lazyKernel } from "@unclash/wasm";

export interface Kernel {
${members.join("\n")}
}

export const kernel: () => Kernel = /* @__PURE__ */ lazyKernel<Kernel>("${Buffer.from(binary).toString("hex")}");
`;
}
