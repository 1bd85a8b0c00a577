import { isDeepStrictEqual } from 'node:util';
import { IsBoolean, IsInt, IsOptional, IsString } from 'class-validator';
import { Doc, IsAnyJson, IsId, IsListOf, IsOneOf } from './fields.js';
import type { JsonObject } from './json.js';
import { counted } from './wording.js';

export const ACTIONS = ['create', 'update', 'archive'] as const;
export type Action = (typeof ACTIONS)[number];

export class FieldChange {
  @Doc('The field.') @IsString() readonly name!: string;
  @Doc('Its value before the call.') @IsAnyJson() readonly before!: unknown;
  @Doc('Its value after the call.') @IsAnyJson() readonly after!: unknown;
}

/** What a call does to one governed thing. */
export class Change {
  @Doc('What happens to the thing.') @IsOneOf(ACTIONS) readonly action!: Action;
  @Doc('The kind of thing, such as record or member.') @IsString() readonly kind!: string;
  @Doc('The object, if the thing is a record.') @IsOptional() @IsString() readonly object?: string;
  @Doc("The thing's id.") @IsId() readonly id!: string;
  @Doc('What a person would call it.') @IsString() readonly label!: string;
  @Doc('The version that the call writes.') @IsInt() readonly version!: number;
  @Doc("A new record's creator, if a row rule goes by that.") @IsOptional() @IsId() readonly created_by?: string;
  @Doc('The fields that differ.') @IsListOf(FieldChange) readonly fields!: readonly FieldChange[];
}

export class DryRun {
  @Doc('Always true: nothing was changed.') @IsBoolean() readonly dry_run!: boolean;
  @Doc('The changes in a few words.') @IsString() readonly summary!: string;
  @Doc('How many things would change.') @IsInt() readonly change_count!: number;
  @Doc('What the call would change.') @IsListOf(Change) readonly diff!: readonly Change[];
}

export function fieldChanges(before: JsonObject = {}, after: JsonObject = {}): FieldChange[] {
  const valueIn = (state: JsonObject, name: string): unknown =>
    (Object.hasOwn(state, name) ? state[name] : null) ?? null;
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .map((name) => ({ name, before: valueIn(before, name), after: valueIn(after, name) }))
    .filter((field) => !isDeepStrictEqual(field.before, field.after));
}

const VERBS: Record<Action, string> = { create: 'create', update: 'change', archive: 'archive' };

/** A diff in plain words, such as "archive 3 invoice records". It comes from the changes, never from the agent. */
export function summarize(diff: readonly Change[]): string {
  const groups = new Map<string, { first: Change; count: number }>();
  for (const change of diff) {
    const key = [change.action, change.kind, change.object].join(' ');
    const group = groups.get(key) ?? { first: change, count: 0 };
    groups.set(key, { ...group, count: group.count + 1 });
  }
  const phrases = [...groups.values()].map(({ first: { action, kind, object, label }, count }) => {
    if (kind === 'request' && count === 1) return `send the request ${label}`;
    if (object !== undefined) return `${VERBS[action]} ${counted(count, `${object} ${kind}`)}`;
    return `${VERBS[action]} ${count === 1 ? `the ${kind} ${label}` : counted(count, kind)}`;
  });
  return new Intl.ListFormat('en').format(phrases) || 'change nothing';
}
