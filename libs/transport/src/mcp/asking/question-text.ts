import { clip, counted, type Change, type FieldChange } from '@remit/kernel';
import type { Approval } from '@remit/pipeline';

export const CHANGES_SHOWN = 5;
const FIELDS_SHOWN = 8;

// As JSON, a value cannot start a line of its own and pass for Remit's words.
const shown = (value: unknown, length = 60): string => clip(JSON.stringify(value), length);

function lineOf({ action, label, fields }: Change): string {
  const describe = ({ name, before, after }: FieldChange): string =>
    `${name}: ${action === 'update' ? `${shown(before)} → ${shown(after)}` : shown(action === 'create' ? after : before)}`;
  const more = fields.length > FIELDS_SHOWN ? [`and ${fields.length - FIELDS_SHOWN} more`] : [];
  return `- ${action} ${shown(label)} (${[...fields.slice(0, FIELDS_SHOWN).map(describe), ...more].join(', ')})`;
}

/** A held call as text for a client's own window. */
export function questionText(approval: Approval, first: readonly Change[], workspace: string, url: string): string {
  const unshown = approval.changeCount - first.length;
  return [
    `Allow the agent to ${approval.summary} in ${shown(workspace)}?`,
    ...(first.length > 0 ? first.map(lineOf) : [`Parameters: ${shown(approval.calls[0]?.params, 500)}`]),
    ...(unshown > 0 ? [`- and ${counted(unshown, 'more change')}`] : []),
    `All details: ${url}`,
  ].join('\n');
}
