import type { Seat } from '@remit/identity';
import { Refusal, type Permission } from '@remit/kernel';
import type { ToolFacts } from './catalogue/catalogued-tool.js';

/** Paying, and looking after who has access, must never wait for a payment. */
const UPKEEP: readonly Permission[] = [
  'self',
  'calls:follow',
  'workspace:manage',
  'members:manage',
  'grants:manage',
  'levels:set',
  'rules:set',
  'policy:set',
  'feedback:give',
  'billing:manage',
  'instance:operate',
];

/** A workspace that is stopped can still read, export and pay. */
export function checkNotStopped(seat: Seat | undefined, { effect, permission, exports }: ToolFacts): void {
  if (!seat?.workspace.stopped || effect === 'read' || exports || UPKEEP.includes(permission)) return;
  throw new Refusal(
    'payment_required',
    'This workspace has run out of balance or reached its spending limit, so it takes no changes. Nothing is lost. ' +
      'An owner resumes it on the billing page; billing_show says what is needed.',
  );
}
