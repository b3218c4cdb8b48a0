import type { Place, Settings } from "./types.js";

const list = (numbers: readonly number[]): string => `[${numbers.map((value) => +value.toPrecision(4)).join(", ")}]`;

/** The calls that the scene is making now. */
export function codeFor({ position, rotation }: Place, { backend, turning, sliding }: Settings): string {
  const fromMotion = [turning && "generalizedPenetration", sliding && "moveAndSlide"].filter(Boolean);
  return [
    `import { createShape, ${turning ? "" : "createSolver, "}IDENTITY } from "unclash";`,
    fromMotion.length > 0 && `import { ${fromMotion.join(", ")} } from "unclash/motion";`,
    !sliding && "",
    "const [a, b] = [createShape(meshA), createShape(meshB)];",
    `const position = ${list(position)};`,
    `const pose = { position, rotation: ${list(rotation)} };`,
    ...(turning
      ? [
          "const { lower, upper, pose: freed } = generalizedPenetration(a, pose, b, IDENTITY);",
          "// a is free at `freed`, and no point of it travels further than `upper` to get there",
        ]
      : [
          `const solver = await createSolver({ backend: "${backend}" });`,
          "const { depth, lower, translation } = await solver.penetration(a, pose, b, IDENTITY);",
          !sliding && "// `translation` frees a, and no move shorter than `lower` does",
        ]),
    sliding && "const { pose: next } = moveAndSlide(a, pose, drag, [{ shape: b, pose: IDENTITY }]);",
  ]
    .filter((line) => line !== false)
    .join("\n");
}
