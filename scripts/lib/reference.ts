// The API reference, which TypeDoc makes from the doc comments, and the rules that those comments must keep.
import { join, resolve } from 'node:path';
import {
  Application,
  Comment,
  Converter,
  type DeclarationReflection,
  OptionDefaults,
  type ProjectReflection,
  ReflectionKind,
} from 'typedoc';
import { ROOT } from './shell.js';

/** Functions that no argument can make throw. */
const NEVER_THROWING = ['backends', 'SnowmeltError'];

const commentsOf = (value: DeclarationReflection): Comment[] =>
  [value.comment, ...value.getAllSignatures().map(({ comment }) => comment)].filter((comment) => comment !== undefined);

const tagsOf = (value: DeclarationReflection, tag: `@${string}`): string[] =>
  commentsOf(value).flatMap((comment) =>
    comment.getTags(tag).map(({ content }) => content.map(({ text }) => text).join('')),
  );

/** What TypeDoc itself does not check. */
function missingTags(project: ProjectReflection): string[] {
  const kinds = ReflectionKind.Variable | ReflectionKind.Function | ReflectionKind.Class;
  return (project.getReflectionsByKind(kinds) as DeclarationReflection[]).flatMap((value) => {
    const hasExample = tagsOf(value, '@example').some((code) => code.includes(value.name));
    const mustNameCodes = !value.kindOf(ReflectionKind.Variable) && !NEVER_THROWING.includes(value.name);
    const namesCodes = tagsOf(value, '@throws').some((text) => /`[A-Z_]{6,}`/.test(text));
    return [
      ...(hasExample ? [] : [`${value.getFriendlyFullName()} has no @example that uses it.`]),
      ...(namesCodes || !mustNameCodes ? [] : [`${value.getFriendlyFullName()} has no @throws with its codes.`]),
    ];
  });
}

/** `entries` maps import paths to source files. Writes HTML to `folder`, and gives every warning. */
export async function buildReference(
  entries: Readonly<Record<string, string>>,
  folder: string,
  tsconfig = join(ROOT, 'tsconfig.types.json'),
): Promise<string[]> {
  const app = await Application.bootstrap({
    entryPoints: Object.values(entries),
    tsconfig,
    name: 'snowmelt',
    readme: 'none',
    alwaysCreateEntryPointModule: true,
    disableSources: true,
    blockTags: [...OptionDefaults.blockTags, '@ts-ignore'],
    excludeExternals: true,
    excludeInternal: true,
    skipErrorChecking: true,
    validation: { notDocumented: true, notExported: true, invalidLink: true },
    requiredToBeDocumented: [
      'Module',
      'Variable',
      'Function',
      'Class',
      'Interface',
      'TypeAlias',
      'Property',
      'Method',
      'Accessor',
    ],
  });
  const warnings: string[] = [];
  app.logger.log = (message, level) => void (level > 1 && warnings.push(message));
  const pathOf = new Map(Object.entries(entries).map(([path, source]) => [resolve(ROOT, source), path]));
  app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    const source = context.getSymbolFromReflection(reflection)?.declarations?.[0].getSourceFile().fileName;
    if (reflection.kindOf(ReflectionKind.Module)) reflection.name = pathOf.get(source ?? '') ?? reflection.name;
    // A mapped type makes this member, so the source has no place for its comment.
    if (reflection.name === '[dispose]')
      reflection.comment = new Comment([{ kind: 'text', text: 'Lets `using` call `destroy()`.' }]);
  });
  const project = await app.convert();
  if (project === undefined) return warnings;
  app.validate(project);
  await app.generateDocs(project, folder);
  return [...warnings, ...missingTags(project)];
}
