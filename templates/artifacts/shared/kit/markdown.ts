import { raw } from 'hono/html';

/** GitHub's Markdown. HTML in it is the author's own, and is kept. */
export const markdown = (source: string) =>
  raw(Bun.markdown.html(source, { headings: { ids: true }, autolinks: true }));

export const titleOf = (source: string): string =>
  /^# +(.+)/m.exec(source)?.[1]?.replace(/[*_`]/g, '').trim() ?? 'Untitled';
