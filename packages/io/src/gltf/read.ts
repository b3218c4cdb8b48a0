import { describeValue } from "@unclash/math/internal";
import type { NamedBytes } from "../file.js";
import type { Part } from "../part.js";
import { accessorReader } from "./accessors.js";
import { Allowance } from "./allowance.js";
import { bufferReader, type Surroundings } from "./buffers.js";
import { unpack, unsupportedVersion } from "./container.js";
import { Entry } from "./entry.js";
import { DRACO_EXTENSION, meshReader } from "./meshes.js";
import { INSTANCING_EXTENSION, placeParts } from "./nodes.js";
import { MESHOPT_EXTENSIONS, viewReader } from "./views.js";

const SUPPORTED = [...MESHOPT_EXTENSIONS, DRACO_EXTENSION, INSTANCING_EXTENSION, "KHR_mesh_quantization"];
/** Extensions that a viewer needs, but that move no vertex. */
const APPEARANCE = /^[A-Z\d]+_(materials?|textures?|lights?|techniques?|animation|audio|xmp)(_|$)/;

export async function readGltf(file: NamedBytes, surroundings: Surroundings): Promise<Part[]> {
  const { json, binary } = unpack(file);
  const root: Entry = new Entry(json, file.name);
  if (!root.has("asset")) root.fail('this is JSON, but not glTF: it has no "asset"', "unsupported-format");
  const version = root.child("asset").text("version");
  if (!/^2(\.|$)/.test(version)) throw unsupportedVersion(file.name, describeValue(version));
  for (const name of root.list("extensionsRequired")) {
    if (typeof name !== "string") root.fail('"extensionsRequired" must be a list of names');
    if (SUPPORTED.includes(name) || APPEARANCE.test(name)) continue;
    root.fail(`the extension ${describeValue(name)} is not supported; export without it`, "unsupported-format");
  }

  const allowance = new Allowance();
  allowance.grantFor(file.bytes.length);
  const readView = viewReader(bufferReader(binary, surroundings, allowance), allowance);
  const readAccessor = accessorReader(readView, allowance);
  const parts = await placeParts(root, meshReader(readAccessor, readView, allowance), readAccessor, allowance);
  if (parts.length === 0) root.fail("the file's scene holds no triangles");
  return parts;
}
