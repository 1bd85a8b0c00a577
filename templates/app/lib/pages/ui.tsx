// What pages are made of. src/styles.ts has the classes. JSX escapes whatever is put into it.
import type { Child, PropsWithChildren } from 'hono/jsx';
import type { Link } from '../namespace';

export function Heading({ title, note, up, children }: PropsWithChildren<{ title: string; note?: Child; up?: Link }>) {
  return (
    <div class="heading">
      <div>
        {up && <a href={up.href}>← {up.title}</a>}
        <h1>{title}</h1>
        {note && <p>{note}</p>}
      </div>
      {children}
    </div>
  );
}

export function Field(
  props: PropsWithChildren<{ label: string; optional?: boolean; hint?: string; problem?: string }>,
) {
  const { label, optional, hint, problem, children } = props;
  return (
    <div class={problem ? 'field wrong' : 'field'}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children. */}
      <label>
        <span data-optional={optional || undefined}>{label}</span>
        {children}
      </label>
      {(problem ?? hint) && <small>{problem ?? hint}</small>}
    </div>
  );
}

export function Table({ heads, empty, children }: { heads: Child[]; empty: string; children: Child[] }) {
  if (children.length === 0) return <p class="card empty">{empty}</p>;
  return (
    <div class="card rows">
      <table>
        <thead>
          <tr>
            {heads.map((head) => (
              <th>{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export const Alert = ({ children }: PropsWithChildren) => (
  <p role="alert" class="alert">
    {children}
  </p>
);

export const Notice = ({ children }: PropsWithChildren) => (
  <p role="status" class="notice">
    {children}
  </p>
);

export const ShownOnce = ({ what, secret }: { what: string; secret: string }) => (
  <Notice>
    {what} is <code>{secret}</code>. Copy it now, since it is not shown again.
  </Notice>
);

export const Badge = ({ tone, children }: PropsWithChildren<{ tone?: number }>) => (
  <span class={tone === undefined ? 'badge' : `badge tone-${tone % 5}`}>{children}</span>
);

/** The layout's script puts it into the reader's time zone. */
export const Time = ({ at }: { at: string }) => <time datetime={at}>{at.slice(0, 16).replace('T', ' ')} UTC</time>;

/** A button that asks before it posts. */
export function Confirm({ label, question, action }: { label: string; question: string; action: string }) {
  return (
    <>
      <button type="button" class="danger" popovertarget={action}>
        {label}
      </button>
      <form method="post" action={action} id={action} popover="auto" class="card dialog">
        <p>{question}</p>
        <div class="actions">
          <button type="button" popovertarget={action}>
            Cancel
          </button>
          <button type="submit" class="primary danger">
            Yes, {label.toLowerCase()}
          </button>
        </div>
      </form>
    </>
  );
}
