// bun run webhook create <service> <verify> <setting>
// bun run webhook change <service> verify|secret|remove <argument>
import { changing, choose, generate } from './kit/command';
import { editManifest, type Manifest } from './kit/manifest';
import { addMigration, createTable, inSchema } from './kit/migrations';
import { plainName } from './kit/names';
import { argumentsAs, oneOf, Problem, quote } from './kit/problem';
import { Thing } from './kit/things';
import { SENDERS, type Verify, webhookSource, webhookTest } from './templates/webhook';

const TABLE = 'webhook_deliveries';
const COLUMNS = [
  ...['id', 'service', 'body', 'status'].map((name) => `${name} TEXT NOT NULL`),
  'error TEXT',
  'received_at TEXT NOT NULL',
  'PRIMARY KEY (service, id)',
];

const checkedVerify = (given: string): Verify => oneOf('verify', given, Object.keys(SENDERS) as Verify[]);

/** The message leaves out what was given, which may be the secret itself. */
function checkedSetting(given: string): string {
  if (/^[A-Z][A-Z0-9_]{0,59}$/.test(given)) return given;
  throw new Problem(
    'invalid',
    'secret is the name of a setting, such as "STRIPE_WEBHOOK_SECRET", and never its value.',
  );
}

function update({ key }: Thing, changes: Partial<Manifest['webhooks'][number]>): string {
  editManifest('webhooks', (all) => {
    if (!all.some(({ service }) => service === key))
      throw new Problem('not_found', `remit.json has no webhook ${quote(key)}.`);
    return all.map((entry) => (entry.service === key ? { ...entry, ...changes } : entry));
  });
  return `Changed the webhook ${key}. It holds once this is promoted.`;
}

function create(args: string[]): string {
  const [service, verify, secret = ''] = argumentsAs('<service> <verify> <setting>', args);
  const file = Thing.fresh('webhook', plainName('a service', service, 'stripe'));
  const entry = { service: file.key, verify: checkedVerify(verify), secret: checkedSetting(secret) };
  editManifest('webhooks', (all) => {
    if (all.some((other) => other.service === file.key))
      throw new Problem('taken', `remit.json has ${quote(service)} already.`);
    return [...all, entry];
  });
  if (!inSchema(TABLE)) {
    addMigration(`create_${TABLE}`, [
      createTable(TABLE, COLUMNS),
      `CREATE INDEX "${TABLE}_by_time" ON "${TABLE}" (received_at)`,
    ]);
  }
  file.create('webhooks', webhookSource(file, entry.verify), webhookTest(file, entry.verify));
  return `Created the webhook ${file.key} in ${file.path}. A person sets ${secret} in the console, under the app's settings.`;
}

const change = changing((name) => Thing.named('webhook', name), {
  verify: (file, args) => update(file, { verify: checkedVerify(argumentsAs('verify <way>', args)[0]) }),
  secret: (file, args) => update(file, { secret: checkedSetting(argumentsAs('secret <setting>', args)[0]) }),
  remove(file) {
    editManifest('webhooks', (all) => all.filter(({ service }) => service !== file.key));
    return `${file.remove('webhooks')} Its deliveries stay.`;
  },
});

await generate(choose('The command', { create, change }));
