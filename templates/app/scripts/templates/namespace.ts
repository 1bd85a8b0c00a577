import type { SignIn } from '../../lib/namespace';
import { createTable } from '../kit/migrations';
import { literal } from '../kit/names';
import type { Thing } from '../kit/things';

export type Method = SignIn['name'];

export const namespaceSource = (file: Thing, title: string, path: string): string =>
  `import { defineNamespace } from '../../lib/namespace';

export const ${file.name} = defineNamespace({
  name: '${file.key}',
  title: ${literal(title)},
  path: '${path}',
  signIn: [],
});
`;

const AUTH_COLUMNS = ['id TEXT PRIMARY KEY', 'created_at INTEGER NOT NULL', 'updated_at INTEGER NOT NULL'];

const CREDENTIALS = [
  'password',
  'access_token',
  'refresh_token',
  'id_token',
  'access_token_expires_at',
  'refresh_token_expires_at',
  'scope',
];

/** The tables that a way of signing in needs, with the name of the first. */
export const TABLES: Partial<Record<Method, (prefix: string) => [string, string[]]>> = {
  token: (prefix) => [
    `${prefix}_tokens`,
    [
      createTable(`${prefix}_tokens`, [
        'id INTEGER PRIMARY KEY AUTOINCREMENT',
        'name TEXT NOT NULL',
        'hash TEXT NOT NULL UNIQUE',
        'created_at TEXT NOT NULL',
      ]),
    ],
  ],
  password(prefix) {
    const ofUser = [...AUTH_COLUMNS, `user_id TEXT NOT NULL REFERENCES "${prefix}_users" (id) ON DELETE CASCADE`];
    return [
      `${prefix}_credentials`,
      [
        createTable(`${prefix}_credentials`, [
          ...ofUser,
          'account_id TEXT NOT NULL',
          'provider_id TEXT NOT NULL',
          ...CREDENTIALS.map((name) => `${name} ${name.endsWith('_at') ? 'INTEGER' : 'TEXT'}`),
          'UNIQUE (user_id, provider_id)',
        ]),
        createTable(`${prefix}_users`, [
          ...AUTH_COLUMNS,
          'name TEXT NOT NULL',
          'email TEXT NOT NULL UNIQUE',
          'email_verified INTEGER',
          'image TEXT',
        ]),
        createTable(`${prefix}_sessions`, [
          ...ofUser,
          'token TEXT NOT NULL UNIQUE',
          'expires_at INTEGER NOT NULL',
          'ip_address TEXT',
          'user_agent TEXT',
        ]),
        createTable(`${prefix}_verifications`, [
          ...AUTH_COLUMNS,
          'identifier TEXT NOT NULL',
          'value TEXT NOT NULL',
          'expires_at INTEGER NOT NULL',
        ]),
      ],
    ];
  },
};

const ISSUED = (page: string, form: string) => `const admin = client({ role: 'admin' });
  const page = await admin('POST', \`\${path}/${page}\`, new URLSearchParams(${form}));
  const [, issued = ''] = /<code>(.+?)<\\/code>/.exec(await page.text()) ?? [];
  const send = client({ visitor: null, env: admin.env });`;

const CASES: Record<Method, (key: string) => string> = {
  workspace: (key) => `test('${key} admits a member, and no stranger', async () => {
  expect((await client()('GET', \`\${path}/me\`)).status).toBe(200);
  expect((await client({ visitor: null })('GET', \`\${path}/me\`)).status).toBe(401);
});`,

  none: (key) => `test('${key} admits a stranger', async () => {
  expect((await client({ visitor: null })('GET', \`\${path}/me\`)).status).toBe(200);
});`,

  token: (key) => `test('${key} admits a token until it is revoked', async () => {
  ${ISSUED('tokens', "{ name: 'Warehouse' }")}
  const statusWith = async (token: string) =>
    (await send('GET', \`\${path}/me\`, undefined, { Authorization: \`Bearer \${token}\` })).status;
  expect([await statusWith(issued), await statusWith('guessed')]).toEqual([200, 401]);

  await admin('POST', \`\${path}/tokens/1/revoke\`);
  expect(await statusWith(issued)).toBe(401);
});

test('a plain member cannot issue a token for ${key}', async () => {
  expect((await client()('POST', \`\${path}/tokens\`, new URLSearchParams({ name: 'Mine' }))).status).toBe(403);
});`,

  password: (key) => `test('${key} admits an account between signing in and signing out', async () => {
  const email = 'guest@example.com';
  ${ISSUED('accounts', "{ name: 'Guest', email }")}
  expect((await send('GET', \`\${path}/me\`)).status).toBe(401);

  await send('POST', \`\${path}/sign-in\`, new URLSearchParams({ email, password: issued }));
  expect(await (await send('GET', \`\${path}/me\`)).json<object>()).toMatchObject({ name: 'Guest' });

  await send('POST', \`\${path}/sign-out\`);
  expect((await send('GET', \`\${path}/me\`)).status).toBe(401);
});

test('a plain member cannot open an account in ${key}', async () => {
  const form = new URLSearchParams({ name: 'Friend', email: 'friend@example.com' });
  expect((await client()('POST', \`\${path}/accounts\`, form)).status).toBe(403);
});`,
};

export const signInTest = (file: Thing, method: Method): string => `import { expect, test } from 'bun:test';
import { ${file.name} } from '${file.from.test}';
import { client } from '../client';

const { path } = ${file.name};

${CASES[method](file.key)}
`;
