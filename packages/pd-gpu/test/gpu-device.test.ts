import { buildTree } from "@unclash/bvh-build";
import { IDENTITY } from "@unclash/math";
import { boxMesh } from "@unclash/mesh";
import { describe, expect, test, vi } from "vitest";
import { openGpu } from "../src/gpu/device.js";
import { GpuRayShooter } from "../src/gpu/shooter.js";
import { expectExits, gpuOrWarning } from "./gpu-support.js";

const gpu = await gpuOrWarning();
const device = gpu?.device as GPUDevice;

const ALONG_X = Float32Array.of(1, 0, 0, -1, 0, 0);
const cube = (cells = 1) => buildTree(boxMesh([1, 1, 1], cells));
const open = (on = device) => GpuRayShooter.open({ device: on, allowSoftware: true });
const shoot = (shooter: GpuRayShooter, a = cube(), b = cube()) =>
  shooter.shoot(a, { position: [0.25, 0.1, 0.2] }, b, IDENTITY, ALONG_X, Infinity);
const EXITS = [0.75, 1.25];
const failure = (code: string, message = /./) => ({ code, message: expect.stringMatching(message) });

/** The real device with some of its members replaced. */
function altered(changes: object): GPUDevice {
  const members = (target: GPUDevice, key: keyof GPUDevice) =>
    typeof target[key] === "function" ? (target[key] as () => void).bind(target) : target[key];
  return new Proxy(device, { get: (target, key) => Reflect.get(changes, key) ?? members(target, key as never) });
}

/** One stand-in for all the tests that watch or break buffers, so that the shader is compiled for it once. */
const live = new Set<GPUBuffer>();
const limits = { maxBufferSize: 2 ** 16, maxStorageBufferBindingSize: 2 ** 16 };
const createBuffer = vi.fn((descriptor: GPUBufferDescriptor) => {
  const buffer = device.createBuffer(descriptor);
  const destroy = buffer.destroy.bind(buffer);
  live.add(buffer);
  return Object.assign(buffer, { destroy: () => live.delete(buffer) && destroy() });
});
const watched = gpu && altered({ createBuffer, limits });
const expectLive = (count: number) => vi.waitFor(() => expect(live.size).toBe(count), 20_000);

describe.skipIf(!gpu)("devices", () => {
  test("a caller's device survives dispose, and calls after it are refused", async () => {
    const first = await open();
    expect(first.adapter).toEqual(gpu?.adapter);
    const underWay = shoot(first);
    first.dispose();
    first.dispose();
    await expect(underWay).rejects.toMatchObject(failure("disposed"));
    await expect(shoot(first)).rejects.toMatchObject(failure("disposed"));
    expectExits(await shoot(await open()), EXITS);
  });

  test("a lost device is a gpu-failure, during a call and after it", async () => {
    const doomed = await openGpu({ allowSoftware: true });
    const shooter = await open(doomed.device);
    const underWay = shoot(shooter);
    doomed.close();
    await expect(underWay).rejects.toMatchObject(failure("gpu-failure"));
    await doomed.device.lost;
    await expect(shoot(shooter)).rejects.toMatchObject(failure("gpu-failure", /device was lost/));
    await expect(open(doomed.device)).rejects.toMatchObject(failure("gpu-failure"));
  });

  test("a device that computes wrong answers is refused", async () => {
    const createShaderModule = ({ code }: GPUShaderModuleDescriptor) =>
      device.createShaderModule({ code: code.replace("31u", "33u") });
    await expect(open(altered({ createShaderModule }))).rejects.toMatchObject(failure("gpu-failure", /wrong answer/));
  });

  test("a software adapter is refused unless it is allowed, even one that does not admit to it", async () => {
    const disguised = altered({ adapterInfo: { description: "llvmpipe (LLVM 15)", isFallbackAdapter: false } });
    await expect(openGpu({ device: disguised, allowSoftware: false })).rejects.toMatchObject(failure("no-webgpu"));
    const real = altered({ adapterInfo: { vendor: "acme", architecture: "mk2", isFallbackAdapter: false } });
    const { adapter } = await openGpu({ device: real, allowSoftware: false });
    expect(adapter).toEqual({ name: "acme mk2", software: false });
  });

  test("bad arguments are named", async () => {
    await expect(open({} as GPUDevice)).rejects.toMatchObject(failure("invalid-argument", /GPUDevice/));
    const shooter = await open();
    const call = (directions: Float32Array, limit: number) =>
      shooter.shoot(cube(), IDENTITY, cube(), IDENTITY, directions, limit);
    await expect(call(Float32Array.of(1, 0), 1)).rejects.toMatchObject(failure("invalid-argument", /directions/));
    await expect(call(Float32Array.of(0, 0, 0), 1)).rejects.toMatchObject(failure("invalid-argument", /unit/));
    await expect(call(ALONG_X, Number.NaN)).rejects.toMatchObject(failure("invalid-argument", /limit/));
    expect(await call(new Float32Array(), 1)).toHaveLength(0);
  });

  test("concurrent calls read their poses and directions before they return", async () => {
    const shooter = await open();
    const [a, b] = [cube(), cube()];
    const position = [0, 0.1, 0.2];
    const directions = ALONG_X.slice();
    const shifts = [0.125, 0.25, 0.5];
    const calls = shifts.map((shift) => {
      position[0] = shift;
      return shooter.shoot(a, { position }, b, IDENTITY, directions, Infinity);
    });
    directions.fill(0);
    for (const [k, shift] of shifts.entries()) expectExits(await calls[k], [1 - shift, 1 + shift]);
    a.dispose();
    await expect(shoot(shooter, a, b)).rejects.toMatchObject(failure("disposed", /shape/));
  });
});

describe.skipIf(!gpu)("buffers", () => {
  test("a tree is uploaded once a device, and freed when it or the last shooter goes", async () => {
    const shooters = [await open(watched), await open(watched)];
    const [kept, disposed] = [cube(), cube()];
    createBuffer.mockClear();
    for (const shooter of shooters) expectExits(await shoot(shooter, kept, disposed), EXITS);
    expect(createBuffer.mock.calls.filter(([{ label }]) => label === "unclash tree")).toHaveLength(2);
    await expectLive(2);

    disposed.dispose();
    await shoot(shooters[0], kept, kept);
    await expectLive(1);

    await shoot(shooters[0], kept, cube());
    await vi.waitFor(() => {
      globalThis.gc?.();
      expect(live.size).toBe(1);
    }, 20_000);

    shooters[0].dispose();
    expectExits(await shoot(shooters[1], kept, kept), EXITS);
    shooters[1].dispose();
    await expectLive(0);
  });

  test("no buffer passes the device's limits: rays are batched, and a tree is too-large", async () => {
    const shooter = await open(watched);
    await expect(shoot(shooter, cube(16))).rejects.toMatchObject(failure("too-large", /3072 triangles/));
    const many = Float32Array.from({ length: 6 * 500 }, (_, k) => ALONG_X[k % 6]);
    const exits = await shooter.shoot(cube(), { position: [0.25, 0, 0] }, cube(), IDENTITY, many, Infinity);
    expectExits(exits, new Array(500).fill(EXITS).flat());
    expect(Math.max(...createBuffer.mock.calls.map(([{ size }]) => size))).toBeLessThanOrEqual(limits.maxBufferSize);
    shooter.dispose();
    await expectLive(0);
  });

  test("a failed upload is a gpu-failure, and the next call works", async () => {
    const shooter = await open(watched);
    const [a, b] = [cube(), cube()];
    createBuffer.mockImplementationOnce((descriptor) => device.createBuffer({ ...descriptor, usage: 0 }));
    await expect(shoot(shooter, a, b)).rejects.toMatchObject(failure("gpu-failure", /usage/i));
    expectExits(await shoot(shooter, a, b), EXITS);
    shooter.dispose();
  });
});
