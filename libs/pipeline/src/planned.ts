import type { Written } from '@remit/database';
import type { Action, JsonObject } from '@remit/kernel';
import type { Call } from './call.js';

/** One line of a plan: what will happen to a thing, and the particulars that an approval is bound to. */
export function planned(call: Call, action: Action, kind: string, label: string, fields: JsonObject): Written {
  const state = action === 'archive' ? { before: fields } : { after: fields };
  return { subject: { kind }, revisions: [{ action, id: call.newId(), label, version: 1, ...state }] };
}
