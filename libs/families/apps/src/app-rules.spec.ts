import { createHmac } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import Stripe from 'stripe';
import { parseManifest } from './manifest/manifest.js';
import { nextTimes } from './schedule/cron.js';
import { verifiedId } from './webhook/signatures.js';

describe('a signature', () => {
  const [secret, payload, seconds] = ['whsec_c2lnbmluZyBrZXk=', '{"id":"evt_1", "note":"é"}\n', 1_800_000_000];
  const mac = (text, encoding, key = secret) => createHmac('sha256', key).update(text).digest(encoding);
  const standard = mac(`evt_1.${seconds}.${payload}`, 'base64', 'signing key');
  const stripe = Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp: seconds });
  const SIGNED = [
    ['stripe', { 'stripe-signature': stripe.replace(',', `,v1=${'0'.repeat(64)},`) }],
    ['shopify', { 'x-shopify-hmac-sha256': mac(payload, 'base64'), 'x-shopify-webhook-id': 'evt_1' }],
    ['github', { 'x-hub-signature-256': `sha256=${mac(payload, 'hex')}`, 'x-github-delivery': 'evt_1' }],
    ['standard', { 'webhook-id': 'evt_1', 'webhook-timestamp': seconds, 'webhook-signature': `v1,old v1,${standard}` }],
    ['hmac', { 'x-signature': mac(payload, 'hex').toUpperCase(), 'x-webhook-id': 'evt_1' }],
    ['hmac', { 'x-signature': mac(payload, 'base64'), 'x-webhook-id': 'evt_1' }],
  ];

  it.each(SIGNED)(
    'of the kind %s passes for its own body and key alone, and only while it is recent',
    (verify, headers) => {
      const idOf = ({ key = secret, body = payload, given = headers, later = 0 }) =>
        verifiedId({ verify }, key, { headers: given, body: Buffer.from(body) }, (seconds + later) * 1000);
      expect(idOf({ later: 299 })).toBe('evt_1');
      const wrong = [{ key: 'whsec_b3RoZXI=' }, { body: payload.trim() }, { given: {} }];
      const timed = ['stripe', 'standard'].includes(verify) ? [{ later: 301 }, { later: -301 }] : [];
      expect([...wrong, ...timed].filter(idOf)).toEqual([]);
    },
  );
});

describe('a schedule in Berlin', () => {
  const next = (cron, from) =>
    nextTimes(cron, 'Europe/Berlin', 2, new Date(from)).map((time) => time.toISOString().slice(5, 16));

  it('runs once on the night that skips its time, also if asked just after the change', () => {
    for (const from of ['2027-03-27T12:00Z', '2027-03-28T01:10Z']) {
      expect(next('30 2 * * *', from)).toEqual(['03-28T01:30', '03-29T00:30']);
    }
  });

  it('runs once on the night that repeats its time, and every hour if it is hourly', () => {
    expect(next('30 2 * * *', '2027-10-30T12:00Z')).toEqual(['10-31T00:30', '11-01T01:30']);
    for (const from of ['2027-10-31T00:30Z', '2027-10-31T01:10Z'])
      expect(next('30 2 * * *', from)[0]).toBe('11-01T01:30');
    expect(next('30 * * * *', '2027-10-31T00:30Z')).toEqual(['10-31T01:30', '10-31T02:30']);
  });
});

describe('remit.json', () => {
  it('is read with a byte order mark, and with keys left out', () => {
    expect(
      parseManifest('\ufeff{"tools": ["b_b", "a_a", "b_b"], "schedules": [{"name": "a", "cron": "@daily"}]}\r\n'),
    ).toEqual({
      ...{ settings: [], webhooks: [], tools: ['a_a', 'b_b'] },
      schedules: [{ name: 'a', cron: '@daily', time_zone: 'UTC' }],
    });
  });

  const daily = { name: 'a', cron: '0 3 * * *' };
  it.each([
    [{ schedule: [] }, 'Did you mean "schedules"'],
    [{ tools: ['objects'] }, 'tools[0]'],
    [{ schedules: [daily, daily] }, '"a" twice'],
    [{ schedules: [{ ...daily, time_zone: 'Berlin' }] }, 'Europe/Berlin'],
    ...['', '* * * * * *', '0 0 31 2,4 *', '61 * * * *'].map((cron) => [
      { schedules: [{ ...daily, cron }] },
      '"0 3 * * *"',
    ]),
    [{ webhooks: [{ service: 'a', verify: 'none', secret: 'A' }] }, 'must be one of stripe'],
  ])('is refused with the cause: %j', (manifest, cause) => {
    expect(() => parseManifest(JSON.stringify(manifest))).toThrow(cause);
  });
});
