import { html, raw } from 'hono/html';
import { markdown, titleOf } from './kit/markdown';
import { publish } from './kit/publish';

const source = await Bun.file('slides.md').text();
// Splitting the HTML leaves a --- inside a code block alone. The blank line keeps one from underlining a heading.
const slides = markdown(source.replace(/([^\n])\r?\n---\r?$/gm, '$1\n\n---'))
  .replace(/<!--\s*figures\s*-->\s*<ul>/g, '<ul class="figures">')
  .split('<hr />')
  .filter((slide) => slide.trim());

await publish(
  titleOf(source),
  html`${slides.map(
    (slide, index) =>
      html`<section id="${index + 1}">
        <div class="slide">
          <div class="content">${raw(slide)}</div>
          <footer>${index + 1} / ${slides.length}</footer>
        </div>
      </section>`,
  )}`,
);
