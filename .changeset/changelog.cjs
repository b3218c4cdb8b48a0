// The lines of a changelog. All packages share one version, so a line for each updated sibling would say nothing.
module.exports = {
  getReleaseLine: async ({ summary }) => `- ${summary.replaceAll("\n", "\n  ")}`,
  getDependencyReleaseLine: async () => "",
};
