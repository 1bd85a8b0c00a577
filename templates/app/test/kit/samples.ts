import { drizzle } from 'drizzle-orm/d1';
import { newKey } from '../../lib/files';
import type { Attribute } from '../../lib/models/attributes';
import { type Model, modelNamed } from '../../lib/models/model';
import { textOf } from '../../lib/pages/inputs';
import type { Bindings } from '../../src/env';

let count = 0;

async function valueFor(name: string, { type, options, to = '' }: Attribute, env: Bindings): Promise<unknown> {
  const number = ++count;
  const day = new Date(Date.UTC(2030, 0, number)).toISOString();
  if (type === 'references') return insertSample(modelNamed(to), env);
  if (type === 'file') return (await env.BUCKET.put(newKey('sample.txt'), 'Sample'))?.key;
  const text = `<b>${name} ${number}</b>`;
  return {
    ...{ string: text, text, owner: text, choice: options?.[0], boolean: true, json: { number } },
    ...{ email: `person-${number}@example.com`, url: `https://example.com/${number}` },
    ...{ integer: number, number: number + 0.5, decimal: `${number}.50`, date: day.slice(0, 10), datetime: day },
  }[type];
}

/** Values that the model accepts: each attribute's `example`, or else one of its type. Its texts hold markup. */
export async function sampleOf({ attributes }: Model, env: Bindings): Promise<Record<string, unknown>> {
  const sample: Record<string, unknown> = {};
  for (const [name, attribute] of Object.entries(attributes)) {
    // An optional reference may lead in a circle.
    if (attribute.type === 'owner' || (attribute.to && !attribute.required)) continue;
    sample[name] = attribute.example ?? (await valueFor(name, attribute, env));
  }
  return sample;
}

/** A sample as a browser's form sends it. */
export async function formOf(model: Model, env: Bindings): Promise<FormData> {
  const [form, sample] = [new FormData(), await sampleOf(model, env)];
  for (const [name, attribute] of Object.entries(model.attributes)) {
    if (attribute.type === 'file') form.set(name, new File(['Sample'], 'sample.txt'));
    else form.set(name, textOf(attribute, sample[name]));
  }
  return form;
}

/** Stores a sample record, and returns its id. */
export async function insertSample(model: Model, env: Bindings): Promise<number> {
  const values = await sampleOf(model, env);
  return (await drizzle(env.DB).insert(model.table).values(values).run()).meta.last_row_id;
}
