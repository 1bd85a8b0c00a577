import { clip, Doc, IsName, pageOf, PageOf, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsInt, IsOptional, IsString } from 'class-validator';
import { EXAMPLE_BRANCH, SearchInApp } from '../app/app.shapes.js';
import { Releases } from '../release/releases.js';
import { changesBetween, differing } from './patches.js';
import { READABLE_BRANCH, Snapshots } from './snapshots.js';

class SearchCode extends SearchInApp {
  @Doc(READABLE_BRANCH) @IsName() readonly branch!: string;

  @Doc('List only the files that the branch has changed since it left main, each with its patch.')
  @IsOptional()
  @IsBoolean()
  readonly changed?: boolean;
}

class CodeMatch {
  @Doc('The file.') @IsString() readonly path!: string;
  @Doc('Its size in bytes.') @IsInt() readonly size!: number;
  @Doc('With a keyword: the number of a line that has it.') @IsOptional() @IsInt() readonly line?: number;
  @Doc('That line.') @IsOptional() @IsString() readonly text?: string;
  @Doc('With changed: the lines added and removed.') @IsOptional() @IsString() readonly patch?: string;
}

class CodePage extends PageOf(CodeMatch) {}

@Tool({
  name: 'app_code_search',
  summary: "List a branch's files, or with a keyword find the lines and paths that have that exact text, in any case.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchCode,
  output: CodePage,
  refuses: ['not_found', 'no_branch'],
  example: { ...EXAMPLE_BRANCH, keyword: 'createRoute' },
})
export class SearchCodeTool implements Handler<SearchCode, CodePage> {
  constructor(
    private readonly snapshots: Snapshots,
    private readonly releases: Releases,
  ) {}

  async run(search: SearchCode, call: Call): Promise<CodePage> {
    const { app, repository, head } = await this.snapshots.of(search, call);
    const tree = await repository.tree(head);
    const file = (path: string): CodeMatch => ({ path, size: tree.get(path)?.size ?? 0 });
    if (search.changed) {
      const fork = await repository.tree(
        (await repository.forkOf(head, await this.releases.main(call.db, app.id))) ?? head,
      );
      const page = pageOf(differing(fork, tree), search, (path) => path);
      const changes = await changesBetween(repository, fork, tree, [...page.items]);
      return { ...page, items: changes.map(({ path, patch }) => ({ ...file(path), patch })) };
    }
    const keyword = search.keyword?.trim().toLowerCase() ?? '';
    if (keyword.includes('\n')) throw new Refusal('invalid', 'keyword has a line break. Search for one line.');
    const named = [...tree.keys()].filter((path) => path.toLowerCase().includes(keyword)).map(file);
    const lines = keyword ? await repository.grep(head, search.keyword?.trim() ?? '') : [];
    return pageOf(
      [...lines.map(({ path, line, text }) => ({ ...file(path), line, text: clip(text, 300) })), ...named],
      search,
    );
  }
}
