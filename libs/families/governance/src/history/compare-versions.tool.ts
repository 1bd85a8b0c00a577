import { Doc, exampleId, FieldChange, IsListOf, IsShape, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, Max, Min } from 'class-validator';
import { HistoryParts } from './history-parts.js';
import { changesBetween, History, LAST_VERSION } from './history.js';
import { ThingRef, VersionHead } from './version.shapes.js';

class CompareVersions extends ThingRef {
  @Doc('One version.') @IsInt() @Min(1) @Max(LAST_VERSION) readonly from!: number;
  @Doc('The other, earlier or later.') @IsInt() @Min(1) @Max(LAST_VERSION) readonly to!: number;
}

class Comparison {
  @Doc('The version that the "before" values are from.') @IsShape(VersionHead) readonly from!: VersionHead;
  @Doc('The version that the "after" values are from.') @IsShape(VersionHead) readonly to!: VersionHead;
  @Doc('The fields that differ.') @IsListOf(FieldChange) readonly fields!: readonly FieldChange[];
}

@Tool({
  name: 'version_compare',
  summary: 'Compare any two versions of a record or another governed thing, field by field.',
  effect: 'read',
  level: 'allow',
  permission: 'history:read',
  input: CompareVersions,
  output: Comparison,
  refuses: ['not_found'],
  example: { uri: `remit://records/invoice/${exampleId('record')}`, from: 1, to: 2 },
})
export class CompareVersionsTool implements Handler<CompareVersions, Comparison> {
  constructor(
    private readonly parts: HistoryParts,
    private readonly history: History,
  ) {}

  async run(input: CompareVersions, call: Call): Promise<Comparison> {
    const thing = await this.parts.open(call, input.uri);
    const [{ state: before, ...from }, { state: after, ...to }] = await Promise.all([
      this.history.find(call.db, thing.id, { version: input.from }),
      this.history.find(call.db, thing.id, { version: input.to }),
    ]);
    call.returned(2);
    return { from, to, fields: changesBetween(thing, { ...from, state: before }, { ...to, state: after }) };
  }
}
