import type { NamedBytes } from "../file.js";
import { MeshBuilder } from "../mesh-builder.js";
import { GroupRecorder, type Model } from "../model.js";
import { Scanner } from "../scanner.js";

const SLASH = 47;
const BACKSLASH = 92;

export function readObj(file: NamedBytes): Model {
  const text: Scanner = new Scanner(file);
  const mesh = new MeshBuilder(text);
  const objects = new GroupRecorder({ rejoin: false });
  const groups = new GroupRecorder({ rejoin: true });
  // A face may name a vertex that comes later, so the highest index is checked at the end.
  let highestIndex = 0;
  let highestAt = 0;

  while (text.nextLine()) {
    if (text.take("v")) {
      mesh.addVertex(text.coordinate(), text.coordinate(), text.coordinate());
      text.skipLine();
    } else if (text.take("f")) {
      let corners = 0;
      let previousHadSlash = false;
      for (; text.hasWord(); corners++) {
        const index = text.integer("a vertex index", SLASH);
        if (index === 0) text.fail("vertex index 0 is out of range: OBJ numbers its vertices from 1");
        if (-index > mesh.vertexCount) {
          text.fail(`vertex index ${index} is out of range: only ${mesh.vertexCount} vertices come before it`);
        }
        if (index > highestIndex) {
          highestIndex = index;
          highestAt = text.at;
        }
        mesh.addCorner(index > 0 ? index - 1 : mesh.vertexCount + index);
        if (previousHadSlash && text.bytesLeft === 0) text.failExpecting("the rest of a face");
        previousHadSlash = text.peek() === SLASH;
        text.skipWord();
      }
      if (corners < 3) text.failExpecting("a face's third corner");
      mesh.endFace();
    } else if (text.take("vn") || text.take("vt")) {
      skipStatement(text);
    } else if (text.take("o")) {
      objects.begin(readName(text), mesh.cornerCount);
    } else if (text.take("g")) {
      groups.begin(readName(text), mesh.cornerCount);
    } else {
      skipOtherStatement(text);
    }
  }

  if (highestIndex > mesh.vertexCount) {
    text.at = highestAt;
    text.fail(`vertex index ${highestIndex} is out of range: the file has ${mesh.vertexCount} vertices`);
  }
  text.checkDecimalCommas();
  // Within objects, groups are mostly patches of one surface, by material or by CAD face.
  const byObject = objects.finish(mesh.cornerCount);
  const byGroup = groups.finish(mesh.cornerCount);
  const useObjects = byObject.length > 1 || (byGroup.length < 2 && byObject[0]?.name);
  return { mesh: mesh.finish(), groups: useObjects ? byObject : byGroup, storage: text.printed };
}

/** Statements that add no surface are passed over, but not a damaged line: a lost vertex would shift every index. */
function skipOtherStatement(text: Scanner): void {
  const start = text.at;
  const keyword = text.word();
  if (keyword === "surf") {
    text.fail("free-form (NURBS) surfaces are not supported; export the model as a polygon mesh", "unsupported-format");
  }
  if (!/^[a-z][a-z_]*2?$/.test(keyword)) {
    text.at = start;
    text.failExpecting('an OBJ statement, such as "v" or "f"');
  }
  if (/^(usemtl|mtllib)$/.test(keyword)) readName(text);
  else skipStatement(text);
}

function skipStatement(text: Scanner): void {
  while (text.hasWord()) text.skipWord();
}

/** A name may end in a backslash, as a Windows folder does. That continues the line only if it stands alone. */
function readName(text: Scanner): string {
  const name = text.restOfLine();
  const last = text.at - 1;
  if (text.peek(last) !== BACKSLASH || text.peek(last - 1) > 32) return name;
  text.at = last;
  const rest = text.hasWord() ? text.at : undefined;
  skipStatement(text);
  const end = text.at;
  text.at = rest ?? end;
  const continued = `${name.slice(0, -1)}${text.restOfLine()}`.trim();
  text.at = end;
  return continued;
}
