import { counted, Default, Doc, IsListOf, IsMap, Refusal, Tool } from '@remit/kernel';
import { nameOf, type Named } from '@remit/objects';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, Min } from 'class-validator';
import { WorkingCopies } from '../edit/working-copies.js';
import { labelOf } from '../model/labels.js';
import { linksOf } from '../model/links.js';
import { choices, type Kind, type Part } from '../model/model.js';
import { DesignRef, Maybe, MaybeOneOf, MaybeText, Text } from '../model/options.js';
import { outline } from '../model/outline.js';
import { problemsIn } from '../model/problems.js';

/** About 4,000 tokens. */
const PAGE_CHARACTERS = 11_000;
const LISTED_PROBLEMS = 5;

const MAPPED = ['form', 'grid', 'view', 'screen', 'workflow', 'action'] as const satisfies Kind[];

class MapSolution extends DesignRef {
  @MaybeOneOf('Only parts of this kind.', MAPPED) readonly kind?: (typeof MAPPED)[number];
  @MaybeText('Only parts of this name, each with its outline.') readonly name?: string;
  @Doc('The page, from 1.') @Default(1) @IsInt() @Min(1) readonly page!: number;
}

class Entry {
  @Text('Its name, which is its id.') readonly name!: string;
  @Text('What people see.') readonly label!: string;
  @Text('What it is about, and what it uses.') readonly about!: string;
  @Maybe('All that it says, in words.', IsMap({ type: 'string' })) readonly outline?: Record<string, string>;
}

class SolutionMap {
  @Doc('Its forms.') @IsListOf(Entry) readonly forms!: readonly Entry[];
  @Doc('Its grids.') @IsListOf(Entry) readonly grids!: readonly Entry[];
  @Doc('Its grid views.') @IsListOf(Entry) readonly views!: readonly Entry[];
  @Doc('Its screens.') @IsListOf(Entry) readonly screens!: readonly Entry[];
  @Doc('Its workflows.') @IsListOf(Entry) readonly workflows!: readonly Entry[];
  @Doc('Its actions.') @IsListOf(Entry) readonly actions!: readonly Entry[];
  @Doc('The first things that changes to objects have broken.')
  @IsListOf({ type: 'string' })
  readonly problems!: readonly string[];
  @Doc('How many pages the map has.') @IsInt() readonly pages!: number;
}

function aboutOf(part: Part, groups: readonly Named[]): string {
  const phrases = [
    'does' in part && part.does,
    'source' in part ? `reads ${part.source}` : 'object' in part && `on ${String(part.object)}`,
    'fields' in part && counted(part.fields.length, 'field'),
    'steps' in part && counted(part.steps.length, 'step'),
    linksOf(part).length > 0 && `uses ${linksOf(part).join(', ')}`,
    'groups' in part && `only for ${part.groups?.map((id) => nameOf(id, groups)).join(', ') ?? ''}`,
  ];
  return phrases.filter(Boolean).join('; ');
}

@Tool({
  name: 'solution_map',
  summary:
    "Map a solution's forms, grids, views, screens, workflows and actions, and what each uses. With name, it outlines one.",
  effect: 'read',
  level: 'allow',
  permission: 'solutions:build',
  input: MapSolution,
  output: SolutionMap,
  refuses: ['not_found', 'expired'],
  example: { solution: 'billing' },
})
export class MapSolutionTool implements Handler<MapSolution, SolutionMap> {
  constructor(private readonly copies: WorkingCopies) {}

  async run(input: MapSolution, call: Call): Promise<SolutionMap> {
    const design = await this.copies.design(call, input);
    const { groups } = design.world;
    const all = (input.kind ? [input.kind] : MAPPED).flatMap((kind): readonly Part[] => design.model.all(kind));
    const wanted = input.name?.normalize();
    const parts = all.filter(({ name }) => (wanted ?? name) === name);
    if (wanted !== undefined && parts.length === 0) {
      throw new Refusal(
        'not_found',
        `No part has that name.${choices(
          wanted,
          all.map(({ name }) => name),
        )}`,
      );
    }

    let characters = 0;
    const entries = parts.map((part) => {
      const entry = { name: part.name, label: labelOf(part), about: aboutOf(part, groups) };
      const page = Math.floor(characters / PAGE_CHARACTERS) + 1;
      characters += JSON.stringify(entry).length;
      return {
        kind: part.kind,
        page,
        entry: wanted === undefined ? entry : { ...entry, outline: outline(part, groups) },
      };
    });
    const of = (wantedKind: Kind): Entry[] =>
      entries.filter(({ kind, page }) => kind === wantedKind && page === input.page).map(({ entry }) => entry);
    return {
      ...{ forms: of('form'), grids: of('grid'), views: of('view'), screens: of('screen') },
      ...{ workflows: of('workflow'), actions: of('action'), pages: entries.at(-1)?.page ?? 1 },
      problems: problemsIn(design).slice(0, LISTED_PROBLEMS),
    };
  }
}
