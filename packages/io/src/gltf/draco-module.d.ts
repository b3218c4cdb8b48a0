// What we use of Draco's decoder, as prebundle.mjs packs it.

interface Attribute {
  readonly ptr: number;
  num_components(): number;
}

interface Geometry {
  num_faces(): number;
  num_points(): number;
}

interface Decoder {
  SkipAttributeTransform(kind: number): void;
  DecodeArrayToMesh(bytes: Uint8Array, length: number, out: Geometry): { ok(): boolean };
  GetAttributeByUniqueId(geometry: Geometry, id: number): Attribute;
  GetTrianglesUInt32Array(geometry: Geometry, bytes: number, out: number): boolean;
  GetAttributeDataArrayForAllPoints(
    geometry: Geometry,
    of: Attribute,
    type: number,
    bytes: number,
    out: number,
  ): boolean;
}

interface Quantization {
  InitFromAttribute(attribute: Attribute): boolean;
  quantization_bits(): number;
  min_value(axis: number): number;
  range(): number;
}

export interface DracoModule {
  readonly Decoder: new () => Decoder;
  readonly Mesh: new () => Geometry;
  readonly AttributeQuantizationTransform: new () => Quantization;
  readonly POSITION: number;
  readonly DT_FLOAT32: number;
  destroy(object: object): void;
  _malloc(bytes: number): number;
  _free(address: number): void;
}

export function createModule(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  printErr(): void;
}): Promise<DracoModule>;

export const wasm: Uint8Array<ArrayBuffer>;
