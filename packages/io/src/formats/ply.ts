import { fileError, type NamedBytes } from "../file.js";
import { checkIndex, MeshBuilder } from "../mesh-builder.js";
import type { Model } from "../model.js";
import { FLOAT32, FLOAT64, type Storage } from "../rounding.js";
import { Scanner } from "../scanner.js";
import { type Element, type PlyHeader, type Property, readPlyHeader, type Scalar } from "./ply-header.js";
import { BinaryValues, type PlyValues, TextValues } from "./ply-values.js";

const AXES = ["x", "y", "z"];
const STRIP_BREAK = -1;

export function readPly(file: NamedBytes): Model {
  const text = new Scanner(file);
  const header = readPlyHeader(text);
  checkClaims(file.name, header, text.bytesLeft);
  const values: PlyValues =
    header.encoding === "ascii"
      ? new TextValues(text)
      : new BinaryValues(file, text.at, header.encoding === "binary_little_endian");

  const countOf = (name: string): number => header.elements.find((element) => element.name === name)?.count ?? 0;
  const vertexCount = countOf("vertex");
  const mesh = new MeshBuilder(values, vertexCount, countOf("face"));
  for (const element of header.elements) {
    if (element.count === 0) continue;
    if (element.name === "vertex") readVertices(file.name, element, values, mesh);
    else if (element.name === "face" || element.name === "tristrips") {
      readFaces(file.name, element, values, mesh, vertexCount);
    } else skipElement(element, values);
  }
  values.finish();
  return { mesh: mesh.finish(), groups: [], storage: header.encoding === "ascii" ? text.printed : storageOf(header) };
}

function storageOf({ elements }: PlyHeader): Storage {
  const properties = elements.find((element) => element.name === "vertex")?.properties ?? [];
  return properties.some(({ name, value }) => AXES.includes(name) && value.type === "float32") ? FLOAT32 : FLOAT64;
}

/** Refuses counts that the body is too short for, before they size any array. */
function checkClaims(name: string, { encoding, elements }: PlyHeader, bodyBytes: number): void {
  const leastBytes = (property: Property): number =>
    encoding === "ascii" ? 2 : (property.length ?? property.value).bytes;
  // The last line of a text file need not end.
  let needed = encoding === "ascii" ? -1 : 0;
  for (const { name: element, count, properties } of elements) {
    if (count === 0) continue;
    if (properties.length === 0) throw fileError(name, `the header gives the ${element} element no properties`);
    needed += count * properties.reduce((sum, property) => sum + leastBytes(property), 0);
  }
  if (needed > bodyBytes) {
    const claims = elements.map((element) => `${element.count} ${element.name}`).join(" and ");
    throw fileError(name, `the file is cut short: its header claims ${claims} records, but ${bodyBytes} bytes follow`);
  }
}

function readVertices(name: string, element: Element, values: PlyValues, mesh: MeshBuilder): void {
  const { count, properties } = element;
  const axisOf = properties.map((property) => (property.length ? -1 : AXES.indexOf(property.name)));
  const missing = AXES.find((_, axis) => !axisOf.includes(axis));
  if (missing) throw fileError(name, `the header gives the vertices no "${missing}" property`);

  const point = new Float64Array(3);
  for (let record = 0; record < count; record++) {
    values.startRecord(element, record);
    for (let i = 0; i < properties.length; i++) {
      if (axisOf[i] < 0) skipProperty(properties[i], values);
      else point[axisOf[i]] = values.coordinate(properties[i].value);
    }
    mesh.addVertex(point[0], point[1], point[2]);
  }
}

function readFaces(name: string, element: Element, values: PlyValues, mesh: MeshBuilder, vertexCount: number): void {
  const corners = element.properties.find((property) => /^vertex_ind(ex|ices)$/.test(property.name));
  if (!corners?.length) throw fileError(name, 'the header gives the faces no "vertex_indices" list');
  const readList = element.name === "face" ? readPolygon : readStrips;
  for (let record = 0; record < element.count; record++) {
    values.startRecord(element, record);
    for (const property of element.properties) {
      if (property === corners) readList(values.length(corners.length), corners.value, values, mesh, vertexCount);
      else skipProperty(property, values);
    }
  }
}

function readPolygon(length: number, type: Scalar, values: PlyValues, mesh: MeshBuilder, vertexCount: number): void {
  for (let i = 0; i < length; i++) mesh.addCorner(checkIndex(values, values.index(type), vertexCount));
  mesh.endFace();
}

function readStrips(length: number, type: Scalar, values: PlyValues, mesh: MeshBuilder, vertexCount: number): void {
  let run = 0;
  let older = 0;
  let newer = 0;
  for (let i = 0; i < length; i++) {
    const index = values.index(type);
    if (index === STRIP_BREAK) {
      run = 0;
      continue;
    }
    checkIndex(values, index, vertexCount);
    if (++run >= 3) {
      // Every second triangle of a strip is listed the other way round.
      mesh.addCorner(run % 2 ? older : newer);
      mesh.addCorner(run % 2 ? newer : older);
      mesh.addCorner(index);
      mesh.endFace();
    }
    older = newer;
    newer = index;
  }
}

function skipElement(element: Element, values: PlyValues): void {
  for (let record = 0; record < element.count; record++) {
    values.startRecord(element, record);
    for (const property of element.properties) skipProperty(property, values);
  }
}

function skipProperty(property: Property, values: PlyValues): void {
  values.skip(property.value, property.length ? values.length(property.length) : 1);
}
