// Remit's own Worker, which runs beside each app in an isolate that the app cannot touch.
interface Env {
  readonly APP: { scheduled(event: { cron: string; scheduledTime: Date }): Promise<{ outcome: string }> };
  readonly D1: Fetcher;
  readonly BUCKET: R2Bucket;
}

const BUSY_TRIES = 200;

/** Stands in front of D1. Litestream takes the write lock for moments, and D1 does not wait for it. */
export const database: ExportedHandler<Env> = {
  async fetch(request, { D1 }) {
    const { url, method, headers } = request;
    const body = request.body && (await request.arrayBuffer());
    for (let tries = 1; ; tries++) {
      const response = await D1.fetch(url, { method, headers, body });
      const text = await response.text();
      const busy = /^\[?\{"success":false.*SQLITE_BUSY/s.test(text);
      if (!busy || tries === BUSY_TRIES) return new Response(text, response);
      await scheduler.wait(Math.min(tries, 25));
    }
  },
};

/** Answers Remit alone, on a socket of its own. */
export default {
  async fetch(request, env, context) {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname === '/alive') return new Response();
    if (pathname === '/scheduled') {
      const event = { cron: searchParams.get('name') ?? '', scheduledTime: new Date(searchParams.get('at') ?? '') };
      return new Response((await env.APP.scheduled(event)).outcome);
    }
    if (pathname !== '/object') return database.fetch?.(request, env, context) ?? Response.error();
    const object = await env.BUCKET.get(searchParams.get('key') ?? '');
    if (!object) return new Response(null, { status: 404 });
    const type = object.httpMetadata?.contentType ?? 'application/octet-stream';
    return new Response(object.body, { headers: { 'content-type': type } });
  },
} satisfies ExportedHandler<Env>;
