/** A call that was held for a person, or that is still running, has no data yet. */
export type Reply<Data> =
  | { status: 'done'; data: Data }
  | { status: 'held'; held: { id: string; url: string } }
  | { status: 'running'; exec: { id: string } };

export class ToolRefusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly retryable: boolean,
  ) {
    super(message);
  }
}

/** Calls one of the tools that remit.json lists, as the app's own account. */
export async function callTool<Data = unknown>(tool: string, params: object = {}): Promise<Reply<Data>> {
  const response = await fetch(`http://remit.internal/api/v1/${encodeURIComponent(tool)}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(params),
  });
  if (response.ok) return response.json();
  const { error, message, retryable } = await response.json<{ error: string; message: string; retryable: boolean }>();
  throw new ToolRefusal(error, message, retryable);
}
