import type { Context, Report } from "../benchmark.js";

// PLACEHOLDER
export async function generalizedSection(_context: Context): Promise<Report> {
  return { tables: [], findings: [], targets: [] };
}
