import { keywordSql, pageFrom, Params } from '@remit/database';
import { Doc, exampleId, FieldChange, IsListOf, LargeSearch, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { HistoryParts } from './history-parts.js';
import { changesBetween, VERSION_COLUMNS, type State, type StoredVersion } from './history.js';
import { IsUri, VersionHead } from './version.shapes.js';

class SearchVersions extends LargeSearch {
  @IsUri() readonly uri!: string;
}

class VersionSummary extends VersionHead {
  @Doc('How it differs from the version before.') @IsListOf(FieldChange) readonly fields!: readonly FieldChange[];
}

class VersionPage extends PageOf(VersionSummary) {}

const PREVIOUS = `(SELECT json_build_object('action', action, 'state', state) FROM version
  WHERE id = v.id AND version = v.version - 1) AS previous`;

// A keyword never searches the states, since parts of them can be closed to the caller.
const SEARCHED = ['v.tool', '(SELECT email FROM person WHERE id = v.person_id)'];

@Tool({
  name: 'version_search',
  summary:
    'List the versions of a record or any other governed thing, newest first: who changed what, when, by which call. ' +
    'A keyword matches the tool or the person.',
  effect: 'read',
  level: 'allow',
  permission: 'history:read',
  input: SearchVersions,
  output: VersionPage,
  whenCut: 'Search again with a smaller per_page.',
  refuses: ['not_found'],
  example: { uri: `remit://records/invoice/${exampleId('record')}` },
})
export class SearchVersionsTool implements Handler<SearchVersions, VersionPage> {
  constructor(private readonly parts: HistoryParts) {}

  async run(search: SearchVersions, call: Call): Promise<VersionPage> {
    const thing = await this.parts.open(call, search.uri);
    const params = new Params();
    const where = [`v.id = ${params.add(thing.id)}`, ...keywordSql(search.keyword, SEARCHED, params)];
    const page = await pageFrom<StoredVersion & { previous: State | null }>(
      call.db,
      { select: `${VERSION_COLUMNS}, ${PREVIOUS}`, from: 'version v', where, orderBy: 'v.version DESC', params },
      search,
    );
    call.returned(page.items.length);
    const items = page.items.map(({ state, previous, ...head }) => ({
      ...head,
      fields: changesBetween(thing, previous, { action: head.action, state }),
    }));
    return { ...page, items };
  }
}
