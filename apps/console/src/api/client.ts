import type { Tools } from './tools.generated';

export type ToolName = keyof Tools;
export type Input<Name extends ToolName> = Tools[Name]['input'];
export type Output<Name extends ToolName> = Tools[Name]['output'];

export type Reply<Data> =
  | { status: 'done'; data: Data }
  | { status: 'held'; held: { id: string; url: string } }
  | { status: 'running'; exec: { id: string } };

/** A refusal, as the server worded it. */
export class ApiError extends Error {
  readonly code: string;
  readonly retryable: boolean;

  constructor(body: { error: string; message: string; retryable: boolean }) {
    super(body.message);
    this.code = body.error;
    this.retryable = body.retryable;
  }
}

export async function callTool<Name extends ToolName>(
  tool: Name,
  params: Input<Name>,
  workspace?: string,
): Promise<Reply<Output<Name>>> {
  const response = await fetch(`/api/v1/${tool}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(workspace !== undefined && { 'remit-workspace': workspace }) },
    body: JSON.stringify(params),
  });
  if (response.status === 401) {
    // Loading the page again leads to sign-in, and back here afterwards.
    window.location.reload();
    throw new Error('You are signed out.');
  }
  const body: unknown = await response.json();
  if (!response.ok) throw new ApiError(body as ConstructorParameters<typeof ApiError>[0]);
  return body as Reply<Output<Name>>;
}

/** Calls a tool that a person never has to wait for, as is true of every read. */
export async function readTool<Name extends ToolName>(
  tool: Name,
  params: Input<Name>,
  workspace?: string,
): Promise<Output<Name>> {
  const reply = await callTool(tool, params, workspace);
  if (reply.status !== 'done') throw new Error(`${tool} did not end.`);
  return reply.data;
}
