import {
  INTERNAL_ERROR,
  INVALID_PARAMS,
  ProtocolError,
  ResourceNotFoundError,
  UriTemplate,
  type ReadResourceResult,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import type { Caller, Seat } from '@remit/identity';
import { clip, Refusal, type Reply } from '@remit/kernel';
import { Access, Catalogue, Gateway, type ToolCall } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { cutToFit, RESULT_CHARACTERS } from '../cut.js';
import { Surface, type ResourceKind, type Variables } from '../surface.js';
import type { Visit } from '../visit.js';

const URI_LENGTH = 1000;

export interface Resource {
  readonly uri: string;
  /** The URI without its `?workspace=`, which only a grant for several workspaces needs. */
  readonly path: string;
  readonly workspace: string | undefined;
  readonly kind: ResourceKind;
  readonly variables: Variables;
}

function protocolErrorOf(refusal: Refusal, uri: string): Error {
  if (refusal.code === 'not_found' || refusal.code === 'unknown_tool')
    return new ResourceNotFoundError(uri, refusal.message);
  return new ProtocolError(refusal.status >= 500 ? INTERNAL_ERROR : INVALID_PARAMS, refusal.message, {
    ...refusal.toJSON(),
    uri,
  });
}

function decoded(match: Record<string, string | string[]>): Variables | undefined {
  try {
    return Object.fromEntries(Object.entries(match).map(([name, value]) => [name, decodeURIComponent(String(value))]));
  } catch {
    return undefined;
  }
}

@Injectable()
export class ResourceReads {
  private readonly templates: readonly { kind: ResourceKind; template: UriTemplate }[];

  constructor(
    surface: Surface,
    private readonly config: Config,
    private readonly catalogue: Catalogue,
    private readonly access: Access,
    private readonly gateway: Gateway,
  ) {
    this.templates = surface.resources.map((kind) => ({ kind, template: new UriTemplate(kind.uri) }));
  }

  /** The kinds whose tool the caller may call. */
  async offered(caller: Caller): Promise<ResourceKind[]> {
    const names = new Set((await this.access.offers(caller)).map(({ tool }) => tool.name));
    return this.templates.map(({ kind }) => kind).filter(({ tool }) => names.has(tool));
  }

  locate(uri: string, { workspace: byHeader }: Pick<Visit, 'workspace'>): Resource | undefined {
    const [, path = '', workspace = byHeader] =
      (uri.length <= URI_LENGTH && /^([^?\0]*)(?:\?workspace=([\w-]+))?$/.exec(uri)) || [];
    for (const { kind, template } of this.templates) {
      const match = template.match(path);
      const variables = match && decoded(match);
      if (variables) return { uri, path, workspace, kind, variables };
    }
    return undefined;
  }

  async read(uri: string, visit: Visit): Promise<ReadResourceResult> {
    const caller = await visit.caller();
    const resource = this.locate(uri, visit);
    const missing = new Refusal('not_found', `There is no resource ${clip(uri, 200)}. See resources/templates/list.`);
    if (!resource)
      throw protocolErrorOf(
        await this.gateway.turnAway({ caller, tool: '', workspace: visit.workspace }, missing),
        uri,
      );

    const { kind, variables, path } = resource;
    const outcome = await this.call(
      caller,
      resource,
      { tool: kind.tool, params: kind.params(variables, path) },
      this.config.waitMs,
    );
    if (outcome instanceof Refusal) throw protocolErrorOf(outcome, uri);
    const content = outcome.status === 'done' ? (kind.pick ? kind.pick(outcome.data) : outcome.data) : outcome;
    if (!content) throw protocolErrorOf(missing, uri);

    let text = JSON.stringify(content);
    if (text.length > RESULT_CHARACTERS) {
      const { data, notes } = cutToFit(content);
      text = JSON.stringify({ ...data, cut: `Cut to fit: ${notes}. ${kind.tool} over REST returns it whole.` });
    }
    return { contents: [{ uri, mimeType: 'application/json', text }] };
  }

  seatOf({ seats }: Caller, { workspace }: Resource): Seat | undefined {
    return workspace === undefined && seats.length === 1
      ? seats[0]
      : seats.find((seat) => seat.workspace.slug === workspace);
  }

  /** Whether the caller may hear of the resource now. It is an audited read, and never one that a person is asked about. */
  async permits(caller: Caller, resource: Resource): Promise<boolean> {
    const { kind, variables, path } = resource;
    const call = kind.watch?.permit?.(path) ?? { tool: kind.tool, params: kind.params(variables, path) };
    const seat = this.seatOf(caller, resource);
    for (const name of [kind.tool, call.tool]) {
      const tool = this.catalogue.find(name);
      if (!seat || !tool || (await this.access.levelOf(seat, tool)) !== 'allow') return false;
    }
    const outcome = await this.call(caller, resource, call, 0);
    if (outcome instanceof Refusal && outcome.code === 'unavailable') throw outcome;
    if (outcome instanceof Refusal || outcome.status !== 'done') return false;
    return !kind.pick || Boolean(kind.pick(outcome.data));
  }

  private call(caller: Caller, { workspace }: Resource, call: ToolCall, waitMs: number): Promise<Reply | Refusal> {
    return this.gateway.call({ caller, workspace, readOnly: true, ...call }, { heldMs: waitMs, execMs: waitMs });
  }
}
