import { afterEach, expect, test, vi } from "vitest";
import { reportMissing } from "../src/notice.js";
import { runQuietly, runVisibly, StepError } from "../src/run.js";
import { asksForWebGpu, commandArguments } from "../src/start-arguments.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test("npm start runs the demo unless it is given a command", () => {
  expect(commandArguments([])).toEqual(["demo"]);
  expect(commandArguments(["--backend=webgpu"])).toEqual(["demo", "--backend=webgpu"]);
  expect(commandArguments(["--help"])).toEqual(["--help"]);
  expect(commandArguments(["info", "a.stl"])).toEqual(["info", "a.stl"]);
});

test("a driver is looked for only when WebGPU is asked for", () => {
  const lines = ["--backend=webgpu", "demo --backend webgpu", "--backend=auto", "info webgpu"];
  expect(lines.map((line) => asksForWebGpu(line.split(" ")))).toEqual([true, true, false, false]);
});

test("a failed step shows its output, and a visible one passes on its status", () => {
  const failing = [process.execPath, "-e", "console.log(6 * 7); console.error(6 * 9); process.exit(5)"];
  expect(() => runQuietly(failing)).toThrow(/42\s+54\s+Failed \(5\)/);
  expect(runVisibly([process.execPath, "-e", "process.exit(3)"])).toBe(3);
});

test("something missing is a banner, and in CI a failure", () => {
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  vi.stubEnv("CI", "");
  reportMissing("NO BROWSER");
  expect(printed).toHaveBeenCalledWith(expect.stringMatching(/!!!\nNO BROWSER\n!!!/));
  vi.stubEnv("CI", "true");
  expect(() => reportMissing("NO BROWSER")).toThrow(StepError);
});
