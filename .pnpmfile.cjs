// Turns a workspace manifest into the one that its tarball holds. pnpm calls this for `pack` and `publish`.

const WORKSPACE_FIELDS = ["scripts", "devDependencies", "kernels", "packageManager"];

function withoutCondition(table, condition) {
  const strip = (target) => {
    if (typeof target === "string") return target;
    const { [condition]: _, ...rest } = target;
    return rest;
  };
  return Object.fromEntries(Object.entries(table).map(([path, target]) => [path, strip(target)]));
}

function beforePacking(manifest) {
  const packed = Object.fromEntries(Object.entries(manifest).filter(([field]) => !WORKSPACE_FIELDS.includes(field)));
  // Both conditions name sources or development dependencies, which a tarball lacks.
  packed.exports = withoutCondition(packed.exports, "unclash-source");
  if (packed.imports) packed.imports = withoutCondition(packed.imports, "types");
  return packed;
}

module.exports = { hooks: { beforePacking } };
