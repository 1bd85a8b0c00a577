import type { Meta, Reply } from '@remit/kernel';
import type { Admitted } from '../admission.js';

export function metaOf({
  tool,
  trace,
  seat,
}: Pick<Admitted, 'tool' | 'seat'> & { trace: { correlationId: string } }): Meta {
  const workspace = seat?.workspace.slug ?? null;
  return { tool: tool.name, version: tool.version, correlation_id: trace.correlationId, workspace };
}

export function done(admitted: Admitted, data: object): Reply {
  return { status: 'done', data, meta: metaOf(admitted) };
}

export function held(meta: Meta, id: string, url: string): Reply {
  const next = `Nothing has been applied yet. Ask the person to answer at ${url}, then call held_wait with id ${id}.`;
  return { status: 'held', held: { id, url }, meta: { ...meta, next } };
}

/** @param wasHeld True for the run of an allowed call, whose exec has the held call's id. */
export function running(meta: Meta, id: string, progress: number, wasHeld = false): Reply {
  const next = `The work goes on. Call ${wasHeld ? 'held_wait' : 'exec_wait'} with id ${id}.`;
  return { status: 'running', exec: { id, progress }, meta: { ...meta, next } };
}
