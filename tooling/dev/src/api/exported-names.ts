import ts from "typescript-5";

/** How far to follow types that have no exported name of their own. */
const MAX_DEPTH = 3;

/**
 * For each declaration file, the names that a user can write: "value createShape", "type Shape", "Shape.dispose",
 * `Penetration.status = "proven"`. An option whose type is not exported is listed by position: "plan(2).method".
 */
export function exportedNames(files: readonly string[]): string[][] {
  const options = { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022, strict: true, types: [] };
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  const resolve = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const exportsOf = files.map((file) => {
    const source = program.getSourceFile(file);
    const module = source && checker.getSymbolAtLocation(source);
    if (!module) throw new Error(`${file} is not a module's declaration file.`);
    return checker.getExportsOfModule(module);
  });
  const exported = new Set(exportsOf.flat().map(resolve));

  function* contentsOf(path: string, type: ts.Type, depth: number): Generator<string> {
    const name = type.aliasSymbol ?? type.getSymbol();
    if (depth > MAX_DEPTH || (depth > 0 && name && exported.has(name))) return;
    if (type.isStringLiteral()) return yield `${path} = "${type.value}"`;
    if (type.isUnion()) {
      for (const choice of type.types) yield* contentsOf(path, choice, depth);
      return;
    }
    if (name && /^(Array|ReadonlyArray|Promise)$/.test(name.name)) {
      return yield* contentsOf(path, checker.getTypeArguments(type as ts.TypeReference)[0], depth || 1);
    }
    for (const member of type.getProperties().filter(isOurPublicMember)) {
      yield `${path}.${member.name}`;
      yield* contentsOf(`${path}.${member.name}`, typeOf(member), depth + 1);
    }
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      for (const [i, parameter] of signature.parameters.entries()) {
        yield* contentsOf(`${path}(${i + 1})`, typeOf(parameter), depth + 1);
      }
      yield* contentsOf(`${path}()`, signature.getReturnType(), depth + 1);
    }
  }

  function typeOf(symbol: ts.Symbol): ts.Type {
    return checker.getNonNullableType(checker.getTypeOfSymbol(symbol));
  }

  function* namesOf(symbol: ts.Symbol): Generator<string> {
    const target = resolve(symbol);
    if (target.flags & ts.SymbolFlags.Value && !isTypeOnly(symbol)) {
      yield `value ${symbol.name}`;
      yield* contentsOf(symbol.name, typeOf(target), 0);
    }
    if (target.flags & ts.SymbolFlags.Type) {
      yield `type ${symbol.name}`;
      yield* contentsOf(symbol.name, checker.getDeclaredTypeOfSymbol(target), 0);
    }
  }

  /** Whether any step of the re-export says `type`. */
  function isTypeOnly(symbol: ts.Symbol): boolean {
    if (!(symbol.flags & ts.SymbolFlags.Alias)) return false;
    const next = checker.getImmediateAliasedSymbol(symbol);
    return !!symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration) || (!!next && isTypeOnly(next));
  }

  return exportsOf.map((symbols) => symbols.flatMap((symbol) => [...namesOf(symbol)]));
}

/** Leaves out what is inherited from the language or from three.js, and what is private or tagged as internal. */
function isOurPublicMember({ name, declarations: [declaration] = [] }: ts.Symbol): boolean {
  if (!declaration || declaration.getSourceFile().fileName.includes("/node_modules/")) return false;
  if (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier) return false;
  return !/^(#|__)/.test(name) && !ts.getJSDocTags(declaration).some(({ tagName }) => tagName.text === "internal");
}
