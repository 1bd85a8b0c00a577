import { Refused } from '../errors';
import { storeFile } from '../files';
import { labelOf, wordsOf } from '../models/attributes';
import type { Row } from '../models/records';
import { checkSeen, editedIn, OPENED, type Typed, textsOf } from './edits';
import { Input, readForm } from './inputs';
import type { ModelView } from './model-view';
import { Alert, Heading, Notice } from './ui';

/** The form for a new record, or for this one. After a refusal it keeps what was typed. */
export function formPage(view: ModelView, row?: Row, refused?: { typed: Typed; refusal: Refused }) {
  const { c, model, href, fields } = view;
  const title = `${row ? 'Edit' : 'New'} ${wordsOf(model.name)}`;
  const back = row && view.offers('get') ? { title: view.titleOf(row), href: `${href}/${row.id}` } : undefined;
  const up = back ?? (view.offers('list') ? { title: view.title, href } : undefined);
  const problems = refused?.refusal.fields;
  const elsewhere = Object.entries(problems ?? {}).find(([name]) => !fields.includes(name));
  const summary = elsewhere ? `${labelOf(elsewhere[0])}: ${elsewhere[1]}.` : 'Correct what is marked below.';
  const stored = textsOf(view, row);
  const edited = refused && (row ? editedIn(view, row, refused.typed) : fields);
  const inputs = fields.map((name) => {
    const attribute = model.attributes[name];
    if (!attribute) return undefined;
    const text = String((edited?.includes(name) && attribute.type !== 'file' ? refused?.typed : stored)?.[name] ?? '');
    return <Input c={c} name={name} attribute={attribute} text={text} problem={problems?.[name]} />;
  });
  return c.render(
    <div class="medium">
      <Heading title={title} up={up} />
      {c.req.query('notice') === 'received' && !refused && <Notice>Thank you. It has been received.</Notice>}
      <form method="post" enctype="multipart/form-data" class="card">
        {refused && <Alert>Not saved. {problems ? summary : refused.refusal.message}</Alert>}
        {inputs}
        {row && <input type="hidden" name={OPENED} value={String(new URLSearchParams(stored))} />}
        <div class="actions">
          {up && (
            <a href={up.href} class="button">
              Cancel
            </a>
          )}
          <button type="submit" class="primary">
            Save
          </button>
        </div>
      </form>
    </div>,
    { title },
  );
}

export async function saveForm(view: ModelView, row?: Row): Promise<Response> {
  const { c, model, records, href, fields } = view;
  const typed = await c.req.parseBody();
  const stored: string[] = [];
  try {
    // What is left as it was stays, even if the model would no longer take it.
    const { values, uploads } = readForm(model, row ? editedIn(view, row, typed) : fields, typed);
    if (row) checkSeen(view, row, typed, Object.keys(values));
    for (const [key, file] of uploads) stored.push((await storeFile(c, file, key)).key);
    const { id } = await (row ? records.update(row.id, values) : records.create(values));
    if (view.offers('get') && c.var.user.id !== null) return c.redirect(`${href}/${id}`, 303);
    return c.redirect(row ? href : `${href}/new?notice=received`, 303);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    for (const key of stored) await c.env.BUCKET.delete(key);
    c.status(error.status);
    return formPage(view, row, { typed, refusal: error });
  }
}
