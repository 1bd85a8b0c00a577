import { html, raw } from 'hono/html';
import { markdown, titleOf } from './kit/markdown';
import { publish } from './kit/publish';

const source = await Bun.file('document.md').text();
const content = markdown(source);
const sections = [...content.matchAll(/<h2 id="([^"]*)">(.*?)<\/h2>/g)].map(
  ([, id, heading = '']) => html`<a href="#${raw(id)}">${raw(heading.replace(/<[^>]*>/g, ''))}</a>`,
);

await publish(
  titleOf(source),
  html`<article>${content}</article>
    ${sections.length > 1 && html`<nav aria-label="Contents"><strong>Contents</strong>${sections}</nav>`}`,
);
