import { sealFor } from '../../secrets.js';
import { settled } from '../../apps.js';

// Nothing listens there, and no example sends a request.
const HOST = '127.0.0.1:9';
const base_url = `http://${HOST}`;

export const settings = [{ REMIT_EGRESS_ALLOW: HOST }];

export const bookkeeping = ['connection_import', 'connection_health'];

export const varying = [/code_challenge=[\w-]+/g, /state=[\w.-]+/g];

async function connect({ owner }) {
  const { sealed } = await sealFor(owner.console, 'shop', 'a client secret', [HOST]);
  const auth = { type: 'per_person', client_id: 'remit', token_url: base_url, authorize_url: base_url, sealed };
  const spec = { openapi: '3.1.0', paths: { '/items': { get: {} } } };
  await settled(
    owner.console,
    await owner.console.call('connection_set', { name: 'shop', kind: 'openapi', base_url, spec, auth }),
  );
}

export const additions = [
  { tools: /^connection_(?!set|ask)/, prepare: connect },
  { tools: /^connection_set$/, prepare: (sample) => (sample.overrides.base_url = base_url) },
];
