import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ENTRIES } from '../../scripts/lib/entries.js';
import { ROOT } from '../../scripts/lib/shell.js';

const paths = Object.values(ENTRIES).map((source) => join(ROOT, source.replace(/^src(.*)\.ts$/, 'dist/types$1.d.ts')));

/** The types of ours that the exports name, and that no entry exports. What a type only extends or combines is no name of the API. */
function unexportedTypes() {
  const program = ts.createProgram(paths, { module: ts.ModuleKind.NodeNext, types: ['node'] });
  const checker = program.getTypeChecker();
  const original = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const modules = paths.map((path) => checker.getSymbolAtLocation(program.getSourceFile(path))).filter(Boolean);
  const exported = new Set(modules.flatMap((module) => checker.getExportsOfModule(module).map(original)));
  const missing = new Set();

  function visit(node, isInSignature) {
    if (isInSignature && ts.isTypeReferenceNode(node)) {
      const symbol = original(checker.getSymbolAtLocation(node.typeName));
      const isOurs = symbol.declarations[0].getSourceFile().fileName.includes('/dist/types/');
      if (isOurs && !exported.has(symbol) && !(symbol.flags & ts.SymbolFlags.TypeParameter)) missing.add(symbol.name);
    }
    const opensSignature = ts.isFunctionLike(node) || ts.isVariableDeclaration(node) || ts.isPropertySignature(node);
    // An options object that is written out in place has no name to import.
    if (ts.isParameter(node) && node.type && ts.isTypeLiteralNode(node.type)) missing.add(node.getText());
    ts.forEachChild(node, (child) => visit(child, isInSignature || opensSignature));
  }
  for (const symbol of exported) for (const declaration of symbol.declarations) visit(declaration, false);
  return { missing: [...missing], names: [...exported].map(({ name }) => name) };
}

test('every type in a public signature can be imported by name', () => {
  const { missing, names } = unexportedTypes();
  expect(missing).toEqual([]);
  expect(names).toEqual(expect.arrayContaining(['HttpSourceOptions', 'SealStreamOptions', 'CbcOptions', 'Keys']));
});
