import type { UnclashError } from "@unclash/math";
import { extensionOf, fileError } from "./file.js";

/** Something that people pass by mistake, and what to tell them. */
interface Foreign {
  /** Matches the start of the file, read as one character a byte. */
  readonly signature?: RegExp;
  readonly extensions?: readonly string[];
  readonly cause: string;
}

const cad = (format: string): string =>
  `${format} is not supported; export the model as glTF, STL or OBJ from a CAD program, such as FreeCAD`;
const scene = (format: string): string =>
  `${format} is not supported; convert it to glTF, STL or OBJ, for example with Blender or MeshLab`;

/** The first match counts, so a format comes before the container that it uses. */
const FOREIGN: readonly Foreign[] = [
  {
    signature: /^\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)?<(!doctype\s+html|html|head|body)\b/i,
    cause: "this is a web page, not a mesh; the download may have needed a sign-in, or a link to the raw file",
  },
  { signature: /^version https:\/\/git-lfs/, cause: 'this is a Git LFS pointer, not the mesh; run "git lfs pull"' },
  { signature: /^\s*ISO-10303-21;[\s\S]*FILE_SCHEMA\s*\(\s*\(\s*'IFC/, extensions: ["ifc"], cause: cad("IFC") },
  { signature: /^\s*ISO-10303-21/, extensions: ["step", "stp"], cause: cad("STEP") },
  { signature: /^.{72}S[ 0]{6}1\s/, extensions: ["iges", "igs"], cause: cad("IGES") },
  { signature: /^\s*0\s+SECTION\s/, extensions: ["dxf"], cause: cad("DXF") },
  { signature: /^AC10\d\d/, extensions: ["dwg"], cause: cad("DWG") },
  { signature: /^3D Geometry File Format/, extensions: ["3dm"], cause: cad("Rhino 3DM") },
  { signature: /^\*\*ABCDEFGHIJ/, extensions: ["x_t", "x_b"], cause: cad("Parasolid") },
  { extensions: ["sldprt", "sldasm"], cause: cad("SolidWorks' format") },
  { extensions: ["ipt", "iam", "f3d", "catpart", "prt", "jt", "sat", "skp", "scad"], cause: cad("This CAD format") },
  { signature: /^PK[\s\S]{28}Document\.xml/, extensions: ["fcstd"], cause: cad("FreeCAD's format") },
  { signature: /^PK[\s\S]*3D\/[\w.]+\.model/i, extensions: ["3mf"], cause: scene("3MF") },
  { signature: /^(Kaydara FBX|; FBX)/, extensions: ["fbx"], cause: scene("FBX") },
  { signature: /^\s*<[\s\S]*COLLADA/, extensions: ["dae"], cause: scene("COLLADA") },
  { signature: /^\s*<\?xml[^>]*>\s*<amf\b/, extensions: ["amf"], cause: scene("AMF") },
  { signature: /^(#usda|PXR-USDC)/, extensions: ["usd", "usda", "usdc", "usdz"], cause: scene("USD") },
  { signature: /^#VRML/, extensions: ["wrl", "x3d"], cause: scene("VRML or X3D") },
  { signature: /^# vtk DataFile/, extensions: ["vtk", "vtp", "vtu"], cause: scene("VTK") },
  { signature: /^BLENDER[-_\d]/, extensions: ["blend"], cause: scene("Blender's format") },
  { signature: /^DRACO/, extensions: ["drc"], cause: scene("Draco") },
  { extensions: ["3ds"], cause: scene("3DS") },
  { signature: /^%PDF-/, cause: "this is a PDF document, not a mesh" },
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the archives' signatures
  { signature: /^(PK\x03\x04|\x1f.\x08|Rar!\x1a|7z\xbc\xaf)/, cause: "this is a compressed archive; unpack it first" },
];

export function foreignByContent(name: string, head: string): UnclashError | undefined {
  const byContent = FOREIGN.find(({ signature }) => signature?.test(head));
  if (!byContent) return undefined;
  // Many formats are ZIP archives, and then the name says more than the content.
  return (head.startsWith("PK") && foreignByName(name)) || fileError(name, byContent.cause, "unsupported-format");
}

export function foreignByName(name: string): UnclashError | undefined {
  const extension = extensionOf(name);
  const match = FOREIGN.find(({ extensions }) => extensions?.includes(extension));
  return match && fileError(name, match.cause, "unsupported-format");
}
