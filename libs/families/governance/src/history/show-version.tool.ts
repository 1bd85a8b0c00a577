import { Doc, exampleId, IsMap, IsTime, Refusal, Tool, type JsonObject } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsOptional, Max, Min } from 'class-validator';
import { HistoryParts } from './history-parts.js';
import { History, LAST_VERSION } from './history.js';
import { ThingRef, VersionHead } from './version.shapes.js';

class ShowVersion extends ThingRef {
  @Doc('Its number. Default: the latest.') @IsOptional() @IsInt() @Min(1) @Max(LAST_VERSION) readonly version?: number;
  @Doc('In place of a number: the version that held at this time.') @IsOptional() @IsTime() readonly at?: string;
}

class VersionDetails extends VersionHead {
  @Doc("The thing's fields in this version, under their names of today.") @IsMap() readonly values!: JsonObject;
}

@Tool({
  name: 'version_show',
  summary: 'Get one version of a record or any other governed thing, or its state at a time.',
  effect: 'read',
  level: 'allow',
  permission: 'history:read',
  input: ShowVersion,
  output: VersionDetails,
  refuses: ['not_found'],
  example: { uri: `remit://records/invoice/${exampleId('record')}`, version: 1 },
})
export class ShowVersionTool implements Handler<ShowVersion, VersionDetails> {
  constructor(
    private readonly parts: HistoryParts,
    private readonly history: History,
  ) {}

  async run({ uri, version, at }: ShowVersion, call: Call): Promise<VersionDetails> {
    if (version !== undefined && at !== undefined) throw new Refusal('invalid', 'Pass version or at, not both.');
    const thing = await this.parts.open(call, uri);
    const { state, ...head } = await this.history.find(call.db, thing.id, { version, at });
    call.returned(1);
    return { ...head, values: thing.show(state) };
  }
}
