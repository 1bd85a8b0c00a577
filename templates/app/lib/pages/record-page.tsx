import { labelOf, wordsOf } from '../models/attributes';
import type { Row } from '../models/records';
import type { ModelView } from './model-view';
import { Confirm, Heading, Time } from './ui';
import { valuesOf } from './values';

export async function recordPage({ c, model, title, href, shown, offers, titleOf }: ModelView, row: Row) {
  // Members also see whose record it is.
  const names = Object.keys(model.attributes).filter(
    (name) => shown.includes(name) || (c.var.user.role && model.attributes[name]?.type === 'owner'),
  );
  const show = await valuesOf(c, model, [row], names, href);
  const note = (
    <>
      Created <Time at={row.created_at} /> · Changed <Time at={row.updated_at} />
    </>
  );
  return c.render(
    <>
      <Heading title={titleOf(row)} note={note} up={offers('list') ? { title, href } : undefined}>
        {offers('delete') && (
          <Confirm
            label="Delete"
            question={`Delete this ${wordsOf(model.name)}?`}
            action={`${href}/${row.id}/delete`}
          />
        )}
        {offers('update') && (
          <a href={`${href}/${row.id}/edit`} class="button primary">
            Edit
          </a>
        )}
      </Heading>
      <dl class="card">
        {names.map((name) => (
          <div>
            <dt>{labelOf(name, model.attributes[name])}</dt>
            <dd>{show(row, name)}</dd>
          </div>
        ))}
      </dl>
    </>,
    { title: titleOf(row) },
  );
}
