import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Default, Doc, IsListOf, IsOneOf, Tool } from '@remit/kernel';
import type { Handler } from '@remit/pipeline';
import { PACKAGE_ROOT } from '@remit/platform';
import { IsString } from 'class-validator';

/** Each is a page in `guide/`. */
export const TOPICS = [
  'start',
  'data',
  'approvals',
  'solutions',
  'apps',
  'artifacts',
  'connections',
  'scripts',
] as const;

class ShowGuide {
  @Doc('The page to read.') @Default('start') @IsOneOf(TOPICS) readonly topic!: (typeof TOPICS)[number];
}

class GuidePage {
  @Doc('The page.') @IsString() readonly topic!: string;
  @Doc('Its text, in Markdown.') @IsString() readonly text!: string;
  @Doc('All pages.') @IsListOf({ type: 'string' }) readonly topics!: readonly string[];
}

@Tool({
  name: 'guide_show',
  summary:
    'Read this first: how Remit works, whether to build an app, a solution or an artifact, and recipes for each.',
  effect: 'read',
  level: 'allow',
  permission: 'self',
  input: ShowGuide,
  output: GuidePage,
  refuses: [],
  example: { topic: 'data' },
})
export class ShowGuideTool implements Handler<ShowGuide, GuidePage> {
  async run({ topic }: ShowGuide): Promise<GuidePage> {
    return { topic, text: await readFile(join(PACKAGE_ROOT, 'guide', `${topic}.md`), 'utf8'), topics: TOPICS };
  }
}
