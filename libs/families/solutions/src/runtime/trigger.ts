import { quote, Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { Action } from '../workflow/workflow.shapes.js';
import { Filling } from './filling.js';
import { concern, type TitledRecord } from './viewer.js';
import { takesRecord, type Visit } from './visit.js';

/** An action that the caller may trigger now, with its record and its form. */
export interface Trigger {
  readonly action: Action;
  readonly record?: TitledRecord;
  readonly filling?: Filling;
}

export async function triggerOf(
  visit: Visit,
  call: Call,
  ref: { readonly action: string; readonly record?: string },
): Promise<Trigger> {
  const action = visit.action(ref.action);
  const object = visit.source(action.object ?? '');
  if (object) concern(call, object);
  if (takesRecord(action) !== (ref.record !== undefined)) {
    const need = ref.record === undefined ? `needs record: the id of a ${String(action.object)}` : 'takes no record';
    throw new Refusal('invalid', `The action ${quote(action.name)} ${need}.`);
  }
  const record = object && ref.record !== undefined ? await visit.record(object.name, ref.record) : undefined;
  if (record && (await visit.applicable(action, [record.id])).length === 0) {
    throw new Refusal('stale', `The action ${quote(action.name)} does not apply to this record as it is now.`);
  }
  const form = visit.model.find('form', action.form);
  return { action, record, filling: form && new Filling(visit, form, action.does, record) };
}
