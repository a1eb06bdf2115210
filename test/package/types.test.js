import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ENTRIES } from '../../scripts/lib/entries.js';
import { ROOT } from '../../scripts/lib/shell.js';
import { shell } from '../support/install.js';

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

test('a call that is sure to be refused does not compile, and its neighbours do', () => {
  const path = join(ROOT, 'build/refused.mts');
  const opening = (keys) => [
    `age.decrypt(bytes, { ${keys} });`,
    `new age.DecryptStream({ ${keys} });`,
    `age.openSeekable(bytes, { ${keys} });`,
    `age.rewrap(bytes, { to, ${keys} });`,
    `new age.RewrapStream({ to, ${keys} });`,
  ];
  const refused = [
    ...['', 'maxWorkFactor: 20', 'identities: 7', 'passphrase: 7'].flatMap(opening),
    'withRandomNonce(secretbox).seal(bytes, bytes, { aad: bytes });',
    'withRandomNonce(secretbox).open(bytes, bytes, { aad: bytes });',
    "argon2id('x', bytes, 32, { memoryKiB: 8, passes: 1, version: 13 });",
    "sessionKeys('peer', bytes, bytes);",
    'nea2.xor(bytes, { ...packet, extraIv: bytes }, bytes);',
    'nia2.tag(bytes, packet, bytes, { tagLength: 16 });',
    'nea4.xor(bytes, { count: 0, bearer: 0 }, bytes);',
    'nia4.tag(bytes, packet, bytes, { aad: bytes });',
  ];
  const accepted = [
    ...["identities: 'AGE'", "passphrase: 'x'", 'identities: setting, passphrase: setting'].flatMap(opening),
    'withRandomNonce(aesGcm).seal(bytes, bytes, { aad: bytes });',
    'nea2.xor(bytes, packet, nia2.tag(bytes, packet, bytes, { tagLength: 4 }));',
    'nea4.xor(bytes, { ...packet, extraIv: bytes }, nia4.tag(bytes, packet, bytes, { tagLength: 8 }));',
    'export const cipher: RandomNonceCipher = withRandomNonce(secretbox);',
  ];
  writeFileSync(
    path,
    `import { type RandomNonceCipher, withRandomNonce } from 'snowmelt';
    import { nea2, nea4, nia2, nia4 } from 'snowmelt/5g';
    import { aesGcm } from 'snowmelt/aes';
    import * as age from 'snowmelt/age';
    import { sessionKeys } from 'snowmelt/box';
    import { argon2id } from 'snowmelt/kdf';
    import { secretbox } from 'snowmelt/salsa';
    declare const [bytes, to, setting]: [Uint8Array, { passphrase: string }, string | undefined];
    const packet = { count: 0, bearer: 0, direction: 0 };
    ${[...accepted, ...refused.map((line) => `// @ts-expect-error\n${line}`)].join('\n')}`,
  );
  const options = '--strict --exactOptionalPropertyTypes --skipLibCheck --module nodenext --target es2022';
  expect(shell(ROOT, `npx tsc --ignoreConfig --noEmit ${options} --lib es2023,dom ${path}`)).toBe('');
});
