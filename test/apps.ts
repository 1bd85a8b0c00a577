import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { eventually } from '@remit/testing';

/** Node does not resolve names under localhost, so this goes to the server with the site's name as its Host. */
export function visit(url, { method = 'GET', headers = {}, body } = {}) {
  const { host, port, pathname, search } = new URL(url);
  return new Promise((resolve, reject) => {
    const options = { host: '127.0.0.1', port, method, path: pathname + search, headers: { host, ...headers } };
    const sent = request(options, (response) => {
      buffer(response).then(
        (bytes) => resolve({ status: response.statusCode, headers: response.headers, bytes, text: String(bytes) }),
        reject,
      );
    });
    sent.on('error', reject).end(body);
  });
}

/** Does what a browser does to enter a private site, and returns the header with its cookie. */
export async function enter(url, person) {
  const cookieOf = ({ headers }) => ({ cookie: headers['set-cookie'][0].split(';')[0] });
  const sent = await visit(url, { headers: { accept: 'text/html' } });
  const back = await person.console.fetch(sent.headers.location.slice(person.console.origin.length));
  return cookieOf(await visit(back.headers.get('location'), { headers: cookieOf(sent) }));
}

/** The result of a call, however long its exec takes. */
export async function settled(caller, answer) {
  if (answer.status !== 'running') return answer;
  return eventually(async () => {
    const next = await caller.call('exec_wait', { id: answer.exec.id });
    return next.status !== 'running' && next;
  }, 120_000);
}

/** The source of a Worker with no framework. */
export const worker = (body) => `export default { async fetch(request, env) {
  const { pathname } = new URL(request.url);
  ${body}
} };`;
