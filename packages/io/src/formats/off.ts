import type { NamedBytes } from "../file.js";
import { checkIndex, MeshBuilder } from "../mesh-builder.js";
import type { Model } from "../model.js";
import { Scanner } from "../scanner.js";

/** "0 0 0" and "0", each with its line break. */
const LEAST_VERTEX_BYTES = 6;
const LEAST_FACE_BYTES = 2;

export function readOff(file: NamedBytes): Model {
  const text: Scanner = new Scanner(file);
  takeKeyword(text);
  const vertexCount = text.count("the number of vertices");
  const faceCount = text.count("the number of faces");
  const edgeCount = text.hasWord() ? text.count("the number of edges") : 0;
  const claim = `the header claims ${vertexCount} vertices and ${faceCount} faces`;
  if (vertexCount * LEAST_VERTEX_BYTES + faceCount * LEAST_FACE_BYTES > text.bytesLeft) {
    text.fail(`the file is cut short: ${claim}, but only ${text.bytesLeft} bytes follow`);
  }

  // Each record is a line, and colours or normals may fill the rest of it.
  const nextRecord = (): boolean => {
    text.skipLine();
    return text.nextLine();
  };
  const mesh = new MeshBuilder(text, vertexCount, faceCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    nextRecord();
    mesh.addVertex(text.coordinate(), text.coordinate(), text.coordinate());
  }
  for (let face = 0; face < faceCount; face++) {
    nextRecord();
    for (let corners = text.count("a face's number of corners"); corners > 0; corners--) {
      mesh.addCorner(checkIndex(text, text.integer("a vertex index"), vertexCount));
    }
    mesh.endFace();
  }

  let linesLeft = 0;
  const end = text.at;
  while (nextRecord()) linesLeft++;
  if (linesLeft !== 0 && linesLeft !== edgeCount) {
    text.at = end;
    text.fail(`${claim}, but more follows this line`);
  }
  text.checkDecimalCommas();
  return { mesh: mesh.finish(), groups: [], storage: text.printed };
}

/** The keyword is optional, and some data sets run the first count straight on from it. */
function takeKeyword(text: Scanner): void {
  text.nextLine();
  const start = text.at;
  for (const extra of ["st", "c", "n"]) text.takePrefix(extra);
  if (!text.takePrefix("off")) {
    text.at = start;
    if (text.word().includes("off")) text.fail("only three-dimensional OFF is supported", "unsupported-format");
    text.at = start;
  }
  text.nextLine();
}
