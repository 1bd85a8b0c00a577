import { join } from 'node:path';
import { commitFor, planned, Runner } from '@remit/apps';
import { Database, violatedUniqueIndex, type Written } from '@remit/database';
import { hostNameOf, labelOf } from '@remit/hosting';
import type { Seat } from '@remit/identity';
import { Doc, IsListOf, IsName, IsOneOf, newId, quote, Refusal, Tool } from '@remit/kernel';
import { Outside, type Call, type Handler, type Performance } from '@remit/pipeline';
import { PACKAGE_ROOT } from '@remit/platform';
import { remove, templateFiles } from '@remit/sandbox';
import { IsOptional, IsString } from 'class-validator';
import { Sources } from '../source/sources.js';
import { KINDS, SOURCE_REF, type Artifact, type Kind } from './artifact.entity.js';
import { ArtifactSummary, EXAMPLE_ARTIFACT } from './artifact.shapes.js';
import { Artifacts, isArchived, noArtifact, sees } from './artifacts.js';

const TEMPLATES = join(PACKAGE_ROOT, 'templates/artifacts');
const GUIDE = 'README.md';

class PullArtifact {
  @Doc('Its name, from which its host is made.') @IsName() readonly name!: string;
  @Doc('What to start, if none has that name.') @IsOptional() @IsOneOf(KINDS) readonly kind?: Kind;
}

class PulledArtifact extends ArtifactSummary {
  @Doc('Its source files.') @IsListOf({ type: 'string' }) readonly files!: readonly string[];
  @Doc('Its README.md, which says what to edit.') @IsString() readonly guide!: string;
}

type Start = Pick<Artifact, 'id' | 'name' | 'label' | 'kind'>;

const nameTaken = (name: string): Refusal =>
  new Refusal('taken', `Another artifact has the name or the host of ${quote(name)}. Choose another name.`);

@Tool({
  name: 'artifact_pull',
  summary:
    'Open the artifact of this name, or start one from a starter: a web page, a Markdown document or slides, a chart, ' +
    'or a sheet. Edit it with artifact_file_write, then get its link from artifact_save.',
  effect: 'execute',
  level: 'allow',
  permission: 'artifacts:make',
  additive: true,
  idempotent: true,
  input: PullArtifact,
  output: PulledArtifact,
  refuses: ['no_artifact', 'taken'],
  example: { name: EXAMPLE_ARTIFACT.artifact, kind: 'document' },
})
export class PullArtifactTool implements Handler<PullArtifact, PulledArtifact, Start> {
  constructor(
    private readonly artifacts: Artifacts,
    private readonly sources: Sources,
    private readonly runner: Runner,
    private readonly database: Database,
  ) {}

  async plan(input: PullArtifact, call: Call): Promise<Written[]> {
    const found = await this.resolve(input, call);
    return 'version' in found ? [] : [planned(call, 'create', 'artifact', found.name, { kind: found.kind })];
  }

  async run(input: PullArtifact, call: Call): Promise<PulledArtifact | Outside<Start>> {
    const found = await this.resolve(input, call);
    return 'version' in found ? this.opened(found, call.seat) : new Outside(found);
  }

  checkPlace(): Promise<unknown> {
    return this.runner.machine();
  }

  async perform(start: Start, performance: Performance): Promise<PulledArtifact> {
    const { seat, author, repeated } = performance;
    const workspaceId = seat.workspace.id;
    const earlier = repeated && (await this.artifacts.byId(this.database.reader(workspaceId), start.id));
    if (earlier) return this.opened(earlier, seat);

    const machine = await this.runner.machine();
    const repository = machine.repository(start.id);
    if (repeated) await remove(repository.folder);
    const [edits] = await Promise.all([
      templateFiles(join(TEMPLATES, 'shared'), join(TEMPLATES, start.kind)),
      repository.init(),
    ]);
    const first = { ref: SOURCE_REF, parents: [], edits, message: `Start from the ${start.kind} starter` };
    await commitFor({ repository, head: '' }, performance, first);
    await machine.mirror?.keep(start.id);

    const artifact: Artifact = {
      ...{ ...start, workspaceId, makerId: seat.memberId, access: 'self', tags: [] },
      ...{ saved: 0, workspaceFrom: 0, publicFrom: 0, archived: false, takenDown: null },
      ...{ changedAt: new Date(), version: 1 },
    };
    await this.database
      .transaction(workspaceId, (tx) => this.artifacts.add({ tx, author, newId }, artifact))
      .catch(async (error: unknown) => {
        if (!violatedUniqueIndex(error)) throw error;
        await remove(machine.home(start.id));
        throw nameTaken(start.name);
      });
    return this.opened(artifact, seat);
  }

  private async resolve({ name, kind }: PullArtifact, call: Call): Promise<Artifact | Start> {
    const known = await this.artifacts.named(call.db, name);
    if (known && sees(call.seat, known)) {
      if (known.archived) throw isArchived(name);
      if ((kind ?? known.kind) === known.kind) return known;
      throw new Refusal(
        'taken',
        `${quote(name)} is of the kind ${known.kind}. Leave kind out, or choose another name.`,
      );
    }
    if (!kind) throw noArtifact(name);
    if (known) throw nameTaken(name);
    if (name !== name.trim() || /\p{C}/u.test(name)) {
      throw new Refusal('invalid', 'name has a space at an end, or an invisible character. Leave that out.');
    }
    // An app's label has two parts and a preview's three, so neither can be an artifact's.
    return {
      id: call.newId(),
      name,
      kind,
      label: labelOf(hostNameOf(name), 'artifact', 'in', call.seat.workspace.slug),
    };
  }

  private async opened(artifact: Artifact, seat: Seat): Promise<PulledArtifact> {
    const { repository, head } = await this.sources.readBy(seat, artifact);
    const tree = await repository.tree(head);
    const guide = (await repository.read([...tree].filter(([path]) => path === GUIDE))).get(GUIDE);
    return { ...this.artifacts.summaryOf(artifact, seat), files: [...tree.keys()], guide: guide?.toString() ?? '' };
  }
}
