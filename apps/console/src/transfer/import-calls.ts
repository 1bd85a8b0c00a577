import { ApiError, callTool, type Input, type Output, type Reply } from '../api/client';

export type ImportParams = Input<'record_import'>;
export type Imported = Output<'record_import'>;

/** What a dry run of an import returns. */
export interface Preview {
  readonly refusal?: { readonly message: string };
  readonly report?: Pick<Imported, 'columns' | 'rows' | 'notes' | 'new_object'> &
    Partial<Imported> & { readonly problems: readonly string[]; readonly problem_count: number };
}

export async function uploadFile(file: File, workspace: string): Promise<string> {
  const headers = { 'remit-workspace': workspace, 'content-type': 'application/octet-stream' };
  const response = await fetch('/api/v1/uploads', { method: 'POST', headers, body: file });
  const body: unknown = await response.json();
  if (!response.ok) throw new ApiError(body as ConstructorParameters<typeof ApiError>[0]);
  return (body as { upload: string }).upload;
}

/** Makes the call, and follows it for as long as it runs as an exec. */
export async function importToEnd<Result>(params: ImportParams, workspace: string): Promise<Reply<Result>> {
  let reply: Reply<unknown> = await callTool('record_import', params, workspace);
  while (reply.status === 'running') reply = await callTool('exec_wait', { id: reply.exec.id }, workspace);
  return reply as Reply<Result>;
}
