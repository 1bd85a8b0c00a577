import { PERMISSIONS, REFUSALS, schemaOf, type Schema } from '@remit/kernel';
import type { CataloguedTool } from '@remit/pipeline';
import { Settings } from '@remit/platform';

const MADE = '<!-- Made by `npm run generate`. -->';

const code = (text: string): string => `\`${text}\``;

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [head, head.map(() => '---'), ...rows].map(line).join('\n');
}

function typeOf({ type = [], items, format }: Schema): string {
  const names = [type].flat();
  if (names.length > 2) return 'any';
  return names
    .map((name) => (name === 'array' && items ? `${typeOf(items)}[]` : name === 'string' ? (format ?? name) : name))
    .join(' or ');
}

function fieldRows({ properties = {}, required = [] }: Schema, prefix = ''): string[][] {
  return Object.entries(properties).flatMap(([name, field]) => {
    const notes = [
      field.description,
      field.enum &&
        `One of ${field.enum.flatMap((option) => (option === null ? [] : code(String(option)))).join(', ')}.`,
      field.default !== undefined && `Default: ${code(String(field.default))}.`,
    ];
    return [
      [code(`${prefix}${name}${required.includes(name) ? '' : '?'}`), typeOf(field), notes.filter(Boolean).join(' ')],
      ...fieldRows(field.items ?? field, `${prefix}${name}${field.items ? '[]' : ''}.`),
    ];
  });
}

function toolSection({ name, spec, ownSchema, outputSchema }: CataloguedTool): string {
  const facts = [
    `Effect ${code(spec.effect)}, level ${code(spec.level)}, permission ${code(spec.permission)}.`,
    spec.refuses.length > 0 && `Refuses ${spec.refuses.map(code).join(', ')}.`,
    spec.replacedBy !== undefined && `Replaced by ${code(spec.replacedBy)}.`,
  ];
  const fields = (title: string, schema: Schema): string | false =>
    fieldRows(schema).length > 0 && table([title, 'Type', 'Meaning'], fieldRows(schema));
  return [
    `## ${name}`,
    spec.summary,
    facts.filter(Boolean).join(' '),
    fields('Parameter', ownSchema),
    Object.keys(spec.example).length > 0 && `\`\`\`json\n${JSON.stringify(spec.example)}\n\`\`\``,
    fields('Result', outputSchema),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function indexPage(tools: readonly CataloguedTool[]): string[] {
  const link = ({ name, family }: CataloguedTool): string => `[${code(name)}](${family}.md#${name})`;
  return [
    '# Reference',
    'A `?` marks what may be absent. Every execute tool also takes `idempotency_key` and `dry_run`, and every tool `workspace`. The environment variables are in [settings](settings.md).',
    '## Tools',
    table(
      ['Tool', 'Effect', 'Level', 'What it does'],
      tools.map((tool) => [link(tool), tool.spec.effect, tool.spec.level, tool.spec.summary]),
    ),
    '## Permissions',
    table(
      ['Permission', 'Least role'],
      Object.entries(PERMISSIONS).map(([permission, role]) => [
        code(permission),
        permission === 'instance:operate' ? 'none: see `REMIT_OPERATORS`' : role,
      ]),
    ),
    '## Refusals',
    table(
      ['Code', 'HTTP', 'Retryable', 'Meaning'],
      Object.entries(REFUSALS).map(([name, { http, retryable, meaning }]) => [
        code(name),
        String(http),
        retryable ? 'yes' : 'no',
        meaning,
      ]),
    ),
  ];
}

/** The reference, as pairs of a page's name and its Markdown. */
export function referencePages(tools: readonly CataloguedTool[]): [string, string][] {
  const settings = fieldRows({ ...schemaOf(Settings), required: Object.keys(schemaOf(Settings).properties) });
  const families = [...new Set(tools.map(({ family }) => family))];
  const pages: [string, string[]][] = [
    ['README', indexPage(tools)],
    ['settings', ['# Settings', table(['Variable', 'Type', 'Meaning'], settings)]],
    ...families.map((name): [string, string[]] => [
      name,
      [`# Tools: ${name}`, ...tools.filter(({ family }) => family === name).map(toolSection)],
    ]),
  ];
  return pages.map(([name, blocks]) => [name, [MADE, ...blocks].join('\n\n')]);
}
