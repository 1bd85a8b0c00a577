import { labelOf, wordsOf } from '../models/attributes';
import { filterOf } from '../models/operations';
import { choicesOf, Options } from './inputs';
import type { ModelView } from './model-view';
import { Heading, Notice, Table } from './ui';
import { valuesOf } from './values';

const PER_PAGE = 25;

export async function listPage({ c, model, records, title, href, columns, shown, offers }: ModelView) {
  const query = c.req.query();
  const filters = Object.entries(model.attributes).filter(([name, { options }]) => options && columns.includes(name));
  const equal = Object.fromEntries(filters.map(([name, one]) => [name, filterOf(one)?.safeParse(query[name]).data]));
  const sort = columns.includes(query.sort?.replace(/^-/, '') ?? '') ? query.sort : undefined;
  const page = /^[1-9]\d{0,5}$/.test(query.page ?? '') ? Number(query.page) : 1;
  const { keyword = '' } = query;
  const found = await records.search({ keyword, within: shown, equal, sort, page, per_page: PER_PAGE });
  const show = await valuesOf(c, model, found.items, columns, href);

  const pages = Math.ceil(found.total_count / PER_PAGE);
  const narrowed = keyword !== '' || Object.values(equal).some(Boolean);
  const [one, many] = [wordsOf(model.name), wordsOf(model.plural)];
  const hrefWith = (change: Record<string, string>): string => {
    const { searchParams } = new URL(c.req.url);
    for (const name of ['notice', 'page']) searchParams.delete(name);
    for (const [name, value] of Object.entries(change)) searchParams.set(name, value);
    return `${href}?${searchParams}`;
  };
  const heads = columns.map((name) => (
    <a href={hrefWith({ sort: sort === name ? `-${name}` : name })}>
      {labelOf(name, model.attributes[name])}
      {sort === name ? ' ↑' : sort === `-${name}` && ' ↓'}
    </a>
  ));
  const selects = filters.map(async ([name, attribute]) => (
    <select name={name} aria-label={labelOf(name, attribute)}>
      <option value="">Any {labelOf(name, attribute).toLowerCase()}</option>
      <Options choices={(await choicesOf(c, attribute)) ?? []} chosen={query[name]} />
    </select>
  ));

  return c.render(
    <>
      <Heading title={title} note={`${found.total_count.toLocaleString('en')} ${found.total_count === 1 ? one : many}`}>
        {offers('create') && (
          <a href={`${href}/new`} class="button primary">
            New {one}
          </a>
        )}
      </Heading>
      {query.notice === 'deleted' && <Notice>The {one} has been deleted.</Notice>}
      {(narrowed || found.total_count > 0) && (
        <form class="search">
          <input type="search" name="keyword" value={keyword} placeholder={`Search ${many}`} aria-label="Keyword" />
          {await Promise.all(selects)}
          <button type="submit">Search</button>
        </form>
      )}
      <Table heads={heads} empty={narrowed ? `No ${many} match.` : `There are no ${many} yet.`}>
        {found.items.map((row) => (
          <tr>
            {columns.map((name, index) => (
              <td>
                {show(row, name)}
                {index === 0 && offers('get') && (
                  <a href={`${href}/${row.id}`} class="opens">
                    Open {one} {row.id}
                  </a>
                )}
              </td>
            ))}
          </tr>
        ))}
      </Table>
      {pages > 1 && (
        <nav class="pager" aria-label="Pages">
          <span>
            Page {page} of {pages}
          </span>
          {page > 1 && (
            <a href={hrefWith({ page: String(page - 1) })} class="button">
              Previous
            </a>
          )}
          {page < pages && (
            <a href={hrefWith({ page: String(page + 1) })} class="button">
              Next
            </a>
          )}
        </nav>
      )}
    </>,
    { title },
  );
}
