import { afterAll } from '@jest/globals';
import { StripeStandIn } from '@remit/testing';

const stripe = await StripeStandIn.open();
afterAll(() => stripe.close());

// The sweeps compare a workspace's rows before and after a call, so the ledger must not move in between.
export const settings = [stripe.env, { REMIT_METER_SECONDS: '86400' }];

export const bookkeeping = ['billing_account', 'ledger_entry', 'usage_day'];

export const additions = [
  {
    tools: /^feedback_(?!create)/,
    prepare: async ({ owner, ids }) =>
      (ids.feedback = (await owner.agent.ok('feedback_create', { kind: 'idea', text: 'Sort by size.' })).id),
  },
  { tools: /^app_reinstate$/, prepare: (sample) => takeDown(sample, 'app', 'help-desk') },
  { tools: /^artifact_reinstate$/, prepare: (sample) => takeDown(sample, 'artifact', 'quarterly-report') },
  {
    tools: /^user_erase$/,
    prepare: async ({ workspace, overrides }) => (overrides.email = (await workspace.add('member')).email),
  },
];

const takeDown = ({ actor, workspace }, kind, name) =>
  actor.console.ok(`${kind}_takedown`, { slug: workspace.slug, [kind]: name, reason: 'A complaint.' });
