import type { TestWorkspace } from '@remit/testing';

export const MIGRATION = `CREATE TABLE webhook_deliveries (
  id TEXT PRIMARY KEY, service TEXT, body TEXT, status TEXT, error TEXT, received_at TEXT)`;

/** A Worker that shows its env, sends the request that it is told to, stores deliveries, and logs its schedules. */
export const SOURCE = `
let failed = false;
export default {
  async fetch(request, env) {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname === '/out') {
      const filled = searchParams.get('request').replace(/\\$([A-Z_]+)/g, (_, name) => env[name]);
      const { url, ...init } = JSON.parse(filled);
      const answer = await fetch(url, init);
      const text = await answer.text();
      console.log(text);
      return new Response(text, { status: answer.status });
    }
    if (!pathname.startsWith('/webhooks/')) return Response.json(env);
    const body = await request.text();
    const fails = body.includes('fail once') && !failed && (failed = true);
    await env.DB.prepare('INSERT OR REPLACE INTO webhook_deliveries VALUES (?, ?, ?, ?, NULL, ?)')
      .bind(request.headers.get('Remit-Webhook-Id'), pathname.slice(10), body, fails ? 'failed' : 'handled', new Date().toISOString())
      .run();
    return new Response('stored', { status: fails ? 500 : 200 });
  },
  async scheduled({ cron }) {
    console.info('VERSION ran ' + cron + ' at ' + Date.now());
    if (cron === 'broken') throw new Error('Out of paper');
  },
};`;

/** Opens the branch `work` with these files, and previews it. */
export async function previewWith(
  { owner }: TestWorkspace,
  app: string,
  files: Record<string, string | object>,
): Promise<void> {
  const on = { app, branch: 'work' };
  await owner.agent.ok('app_branch_create', on);
  for (const [path, content] of Object.entries(files)) {
    await owner.agent.ok('app_file_write', {
      ...on,
      path,
      content: typeof content === 'string' ? content : JSON.stringify(content),
    });
  }
  await owner.agent.ok('app_preview', on);
}

/** Makes an app whose production is the Worker above, with this remit.json. Returns its URL. */
export async function serviceApp(workspace: TestWorkspace, app: string, manifest: object): Promise<string> {
  const { url } = await workspace.owner.agent.ok<{ url: string }>('app_create', { name: app });
  const files = { 'src/index.ts': SOURCE, 'migrations/0090_deliveries.sql': MIGRATION, 'remit.json': manifest };
  await previewWith(workspace, app, files);
  await workspace.owner.console.ok('app_promote', { app, branch: 'work' });
  return url;
}
