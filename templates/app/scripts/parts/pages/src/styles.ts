export const styles = /* css */ `
:root {
  color-scheme: light dark;
  --brand: #3b5bdb;
  --accent: light-dark(var(--brand), #91a7ff);
  --paper: light-dark(#fff, #1b1d23);
  --ground: light-dark(#f5f6f8, #131418);
  --ink: light-dark(#181b25, #e9ebf1);
  --muted: light-dark(#5d6475, #9ba2b3);
  --line: light-dark(#e0e3ea, #30343f);
  --red: light-dark(#c92a2a, #ff8787);
  --green: light-dark(#1b7a3d, #69db7c);
}
* { box-sizing: border-box; }
body {
  margin: 0; background: var(--ground); color: var(--ink);
  font: 15px/1.5 Inter, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
h1 { margin: 0; font-size: 1.6rem; line-height: 1.25; letter-spacing: -0.02em; overflow-wrap: anywhere; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
.muted { color: var(--muted); }
.number { font-variant-numeric: tabular-nums; }

header {
  display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem 1.5rem; min-height: 3.6rem;
  padding: 0.6rem max(1rem, 50vw - 35rem); border-bottom: 1px solid var(--line); background: var(--paper);
}
.brand { display: flex; align-items: center; gap: 0.6rem; color: inherit; font-weight: 700; }
.brand span {
  display: grid; place-items: center; width: 1.8rem; height: 1.8rem; border-radius: 0.5rem;
  background: var(--brand); color: #fff;
}
header nav { display: flex; flex: 1; gap: 0.25rem; overflow-x: auto; }
header nav a { padding: 0.4rem 0.75rem; border-radius: 0.5rem; color: var(--muted); font-weight: 500; white-space: nowrap; }
header nav a[aria-current] { background: color-mix(in srgb, var(--accent) 12%, transparent); color: var(--accent); }
header form { display: flex; align-items: center; gap: 1rem; font-size: 0.9rem; }
.user { color: var(--muted); font-size: 0.9rem; }
main, .medium { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; }
main { max-width: 72rem; margin: 0 auto; padding: 2rem 1rem 4rem; }
.medium { width: min(40rem, 100%); margin: 0 auto; }

.heading { display: flex; flex-wrap: wrap; align-items: center; gap: 0.6rem; }
.heading > div { flex: auto; min-width: 0; }
.heading > div > a { display: inline-block; margin-bottom: 0.4rem; font-size: 0.9rem; }
.heading > div > p { margin: 0.25rem 0 0; color: var(--muted); }
.card { margin: 0; padding: 1.5rem; border: 1px solid var(--line); border-radius: 0.75rem; background: var(--paper); color: inherit; }
.card > p { margin: 0; }
form.card:not(.dialog, .inline), .narrow, .dialog:popover-open { display: grid; gap: 1.1rem; }
.narrow { width: min(25rem, 100%); margin: 7vh auto; padding: 2rem; }
.inline { display: flex; flex-wrap: wrap; align-items: end; gap: 0.75rem; }
.inline .field { flex: 1 1 12rem; }
.empty { padding: 4rem 1rem; color: var(--muted); text-align: center; }
.dialog { width: min(24rem, 92vw); margin: auto; text-align: left; white-space: normal; }
.dialog::backdrop { background: #0006; }
.actions, .pager { display: flex; justify-content: end; align-items: center; gap: 0.6rem; }
.pager span { flex: 1; color: var(--muted); }
.choices { display: grid; gap: 0.4rem; text-align: center; font-size: 0.9rem; }
.choices:empty { display: none; }
.alert, .notice { margin: 0; padding: 0.7rem 1rem; border-radius: 0.5rem; overflow-wrap: anywhere; }
.alert, .notice, .badge { background: color-mix(in srgb, currentColor 12%, transparent); }
.alert { color: var(--red); }
.notice { color: var(--green); }
.notice code { font-weight: 700; user-select: all; }
.badge { padding: 0.15rem 0.6rem; border-radius: 1rem; color: var(--muted); font-size: 0.82rem; font-weight: 600; white-space: nowrap; }
.tone-0 { color: var(--accent); }
.tone-1 { color: light-dark(#a85500, #ffc078); }
.tone-2 { color: var(--green); }
.tone-3 { color: light-dark(#8a2fa8, #e599f7); }

input, select, textarea, button, .button {
  min-height: 2.4rem; padding: 0.45rem 0.75rem; border: 1px solid light-dark(#ccd1db, #444956); border-radius: 0.5rem;
  background: var(--paper); color: inherit; font: inherit; accent-color: var(--brand);
}
button, .button { padding-inline: 1rem; cursor: pointer; font-weight: 600; white-space: nowrap; }
button:hover, .button:hover { filter: brightness(0.95); text-decoration: none; }
.danger { color: var(--red); }
.primary { border-color: transparent; background: var(--brand); color: #fff; }
.primary.danger { background: #c92a2a; }
textarea { min-height: 7rem; max-height: 30rem; resize: vertical; field-sizing: content; }
::file-selector-button { margin-right: 0.75rem; border: 0; background: none; color: var(--accent); font: inherit; font-weight: 600; }
.field label { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.3rem; }
.field label > span { font-size: 0.9rem; font-weight: 600; }
.field label:has([type=checkbox]) { display: flex; flex-direction: row-reverse; justify-content: left; align-items: center; gap: 0.6rem; }
[type=checkbox] { width: 1.1rem; height: 1.1rem; min-height: 0; margin: 0; }
[data-optional]::after { content: " optional" / ""; color: var(--muted); font-weight: 400; }
.field small { display: block; margin-top: 0.3rem; color: var(--muted); }
.wrong small { color: var(--red); }
.wrong :is(input, select, textarea) { border-color: var(--red); }
.search { display: flex; flex-wrap: wrap; gap: 0.5rem; }
.search input { flex: 0 1 20rem; }

.rows { overflow-x: auto; padding: 0; }
table { width: 100%; border-collapse: collapse; }
th, td { overflow: hidden; max-width: 22rem; padding: 0.7rem 1rem; text-align: left; text-overflow: ellipsis; white-space: nowrap; }
th, th a { color: var(--muted); font-size: 0.85rem; font-weight: 600; }
td { border-top: 1px solid var(--line); }
td:first-child { font-weight: 600; }
td.end { padding-block: 0.4rem; text-align: right; }
tr { position: relative; }
tr:has(.opens):hover { background: var(--ground); }
td a { position: relative; z-index: 1; }
td a.opens { position: absolute; inset: 0; z-index: 0; overflow: hidden; color: transparent; outline-offset: -2px; }
dl.card { padding-block: 0.5rem; }
dl div { display: grid; grid-template-columns: 12rem minmax(0, 1fr); gap: 0.15rem 1rem; padding: 0.85rem 0; }
dl div + div { border-top: 1px solid var(--line); }
dt { color: var(--muted); }
dd { margin: 0; overflow-wrap: anywhere; white-space: pre-wrap; }

@media (max-width: 40rem) {
  header nav:not(:empty) { order: 1; flex-basis: 100%; }
  header .brand { flex: 1; }
  .user { display: none; }
  td { max-width: 58vw; }
  .search input { flex: 1 1 100%; }
  .search select { flex: 1; }
  dl div { grid-template-columns: minmax(0, 1fr); }
}
`;
