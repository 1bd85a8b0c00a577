import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { Env } from '../../src/env';
import { Refused } from '../errors';
import type { Namespace, SignIn } from '../namespace';
import { Alert, Field } from '../pages/ui';
import type { Accounts } from './accounts';
import { mountAccountsPage } from './accounts-page';
import { countAttempt } from './attempts';
import { builds, MEMBERS_ENTRANCE, memberOf } from './workspace';

const INPUTS = {
  name: { label: 'Name', type: 'text', autocomplete: 'name', maxlength: 100 },
  email: { label: 'Email', type: 'email', autocomplete: 'username' },
  password: { label: 'Password', type: 'password', autocomplete: 'current-password' },
  chosen: { label: 'New password', type: 'password', autocomplete: 'new-password', minlength: 8 },
} as const;

type Values = Record<keyof typeof INPUTS, string>;

interface Form {
  readonly title: string;
  readonly inputs: readonly (keyof Values)[];
  submit(auth: Accounts['auth'], values: Values, headers: Headers): Promise<Response>;
  below?(c: Context<Env>): Child;
}

const authOf = async (c: Context<Env>, namespace: Namespace) =>
  (await import('./accounts')).accountsOf(c, namespace).auth;

/** The page that was asked for, if it is one of this namespace's. */
function destination(c: Context<Env>): string {
  const [{ path }, to = ''] = [c.var.namespace, c.req.query('to')];
  return to.startsWith(`${path}/`) && /^[!-~]+$/.test(to) ? to : path;
}

const onward = (c: Context<Env>, href: string): string => `${href}?${new URLSearchParams({ to: destination(c) })}`;

function redirectWithCookies(c: Context<Env>, { headers }: Response, to: string): Response {
  for (const cookie of headers.getSetCookie()) c.header('Set-Cookie', cookie, { append: true });
  return c.redirect(to, 303);
}

function show(c: Context<Env>, { title, inputs, below }: Form, values?: Values, problem?: string) {
  return c.render(
    <form method="post" class="card narrow">
      <h1>{title}</h1>
      {problem && <Alert>{problem}</Alert>}
      {inputs.map((name) => {
        const { label, ...input } = INPUTS[name];
        return (
          <Field label={label}>
            <input name={name} required {...input} value={input.type === 'password' ? undefined : values?.[name]} />
          </Field>
        );
      })}
      <button type="submit" class="primary">
        {title}
      </button>
      {below?.(c)}
    </form>,
    { title },
  );
}

async function submit(c: Context<Env>, form: Form): Promise<Response> {
  const { namespace, user } = c.var;
  const body = await c.req.parseBody();
  const given = (name: keyof Values): string => String(body[name] ?? '').slice(0, 255);
  const values = { name: given('name'), email: given('email'), password: given('password'), chosen: given('chosen') };
  const succeeded = countAttempt(`${namespace.name} ${user?.id ?? values.email.toLowerCase()}`);
  const answer = await form.submit(await authOf(c, namespace), values, c.req.raw.headers);
  if (answer.ok) {
    succeeded();
    return redirectWithCookies(c, answer, destination(c));
  }
  c.status(answer.status === 401 ? 401 : 400);
  return show(c, form, values, (await answer.json<{ message: string }>()).message);
}

const signInForm = (signUp: boolean): Form => ({
  title: 'Sign in',
  inputs: ['email', 'password'],
  submit: ({ api }, { email, password }) => api.signInEmail({ body: { email, password }, asResponse: true }),
  below(c) {
    const { path, signIn } = c.var.namespace;
    return (
      <p class="choices">
        {signUp && <a href={onward(c, `${path}/sign-up`)}>Create an account</a>}
        {signIn.some(({ name }) => name === 'workspace') && (
          <a href={onward(c, MEMBERS_ENTRANCE)}>Sign in as a member of the workspace</a>
        )}
        {builds(memberOf(c)) && <a href={`${path}/accounts`}>Manage accounts</a>}
      </p>
    );
  },
});

const SIGN_UP: Form = {
  title: 'Create an account',
  inputs: ['name', 'email', 'chosen'],
  submit: ({ api }, { name, email, chosen }) =>
    api.signUpEmail({ body: { name, email, password: chosen }, asResponse: true }),
};

const CHANGE: Form = {
  title: 'Change password',
  inputs: ['password', 'chosen'],
  submit: ({ api }, { password, chosen }, headers) =>
    api.changePassword({
      body: { currentPassword: password, newPassword: chosen, revokeOtherSessions: true },
      headers,
      asResponse: true,
    }),
};

async function identify(c: Context<Env>, namespace: Namespace) {
  if (!c.req.header('Cookie')?.includes(`${namespace.name}.session_token=`)) return undefined;
  const { api } = await authOf(c, namespace);
  const { user } = (await api.getSession({ headers: c.req.raw.headers })) ?? {};
  // Nobody has checked the address, so it must not pass for a member's.
  return user && { id: `${user.email} (${namespace.name})`, name: user.name };
}

/** People outside the workspace. Builders open their accounts on the page /accounts, unless anyone may sign up. */
export const password = ({ signUp = false } = {}): SignIn => ({
  name: 'password',
  identify,
  entrance: ({ path }) => `${path}/sign-in`,
  mount(app, namespace) {
    const { path } = namespace;
    app.use(`${path}/password`, async (c, next) => {
      const user = await identify(c, namespace);
      if (!user) throw new Refused(401, 'Sign in with your password first.');
      c.set('user', user);
      await next();
    });
    const forms = { 'sign-in': signInForm(signUp), password: CHANGE, ...(signUp && { 'sign-up': SIGN_UP }) };
    for (const [page, form] of Object.entries(forms)) {
      app.get(`${path}/${page}`, (c) => show(c, form));
      app.post(`${path}/${page}`, (c) => submit(c, form));
    }
    app.post(`${path}/sign-out`, async (c) => {
      const { api } = await authOf(c, namespace);
      return redirectWithCookies(c, await api.signOut({ headers: c.req.raw.headers, asResponse: true }), path);
    });
    mountAccountsPage(app, namespace);
  },
});
