import { Injectable } from '@nestjs/common';
import { NO_WORKSPACE } from '@remit/database';
import { inPerson, type Caller, type Seat } from '@remit/identity';
import { fingerprint, isJsonObject, LEVELS, quote, Refusal, type JsonObject, type Level } from '@remit/kernel';
import { Access, unknownTool } from './access.js';
import type { Trace } from './audit/trace.js';
import type { CataloguedTool } from './catalogue/catalogued-tool.js';
import type { CallRequest } from './request.js';
import { NO_RULING, Rules } from './rules/rules.js';
import { checkNotStopped } from './stoppage.js';

/** A call that is valid, and that its caller may make. */
export interface Admitted {
  readonly tool: CataloguedTool;
  readonly caller: Caller;
  readonly seat: Seat | undefined;
  readonly workspaceId: string;
  /** The tool's level, or the one that rules give these arguments. */
  readonly level: Level;
  /** The groups whose approval rules demand for these arguments. */
  readonly stewards: readonly string[];
  /** The tool's own parameters. */
  readonly input: JsonObject;
  readonly key: string | undefined;
  readonly dryRun: boolean;
  readonly execId: string | undefined;
  readonly approval: CallRequest['approval'];
  readonly trace: Trace;
}

/** Equal for two calls that ask for the same thing. */
export const fingerprintOf = ({ tool, input }: Admitted): string => fingerprint([tool.name, tool.version, input]);

function agreed(name: string, header: string | undefined, param: unknown): unknown {
  if (header === undefined || (param ?? header) === header) return header ?? param ?? undefined;
  throw new Refusal('invalid', `The parameter ${name} and its header disagree. Send one of them.`);
}

/** The checks that come before every handler, whatever the effect. */
@Injectable()
export class Admission {
  constructor(
    private readonly access: Access,
    private readonly rules: Rules,
  ) {}

  async admit(request: CallRequest, tool: CataloguedTool, trace: Trace): Promise<Admitted> {
    const { caller, params, execId, approval } = request;
    trace.calls(tool);
    if (!inPerson(caller) && tool.spec.level === 'none') throw unknownTool(tool.name);

    const given = isJsonObject(params) ? params : {};
    const seat = await this.seatFor(caller, tool, agreed('workspace', request.workspace, given.workspace));
    const workspaceId = seat?.workspace.id ?? NO_WORKSPACE;
    trace.workspaceId = workspaceId;
    const level = await this.access.authorize(caller, seat, tool);
    checkNotStopped(seat, tool.spec);
    if (request.readOnly && tool.spec.effect !== 'read') {
      throw new Refusal('invalid', `${tool.name} changes things, so it does not answer GET. Use POST.`);
    }

    const keyed = tool.spec.effect === 'execute' && request.idempotencyKey !== undefined && isJsonObject(params);
    const checked = tool.read(
      keyed
        ? { ...given, idempotency_key: agreed('idempotency_key', request.idempotencyKey, given.idempotency_key) }
        : params,
    );
    const { idempotency_key: key, dry_run: dryRun, workspace, ...own } = checked;
    const input = 'workspace' in tool.ownSchema.properties ? { ...own, workspace } : own;

    const ruling = seat ? await this.rules.onArguments(seat, tool, input, !inPerson(caller)) : NO_RULING;

    trace.authorized = approval ? 'confirmed' : inPerson(caller) ? 'console' : 'standing';
    return {
      ...{ tool, caller, seat, workspaceId, input, execId, approval, trace },
      level: ruling.level ?? level,
      stewards: ruling.stewards,
      key: typeof key === 'string' ? key : undefined,
      dryRun: dryRun === true,
    };
  }

  /** A workspace is named by the call or by the grant, and never chosen by default. */
  private async seatFor(caller: Caller, tool: CataloguedTool, slug: unknown): Promise<Seat | undefined> {
    const { seats, grant } = caller;
    const choices = (): string => seats.map(({ workspace }) => workspace.slug).join(', ') || 'none';
    if (slug !== undefined) {
      const named = seats.find(({ workspace }) => workspace.slug === slug);
      if (named) return named;
      throw new Refusal('not_found', `You reach no workspace ${quote(slug)}. You reach: ${choices()}.`);
    }
    if (grant && seats.length === 1) return seats[0];
    if (tool.spec.permission === 'self') return grant ? this.strictest(seats, tool) : undefined;
    if (tool.spec.permission === 'instance:operate') return undefined;
    const how = grant ? 'the parameter workspace' : 'the Remit-Workspace header';
    throw new Refusal('workspace_required', `Name a workspace in ${how}. You reach: ${choices()}.`);
  }

  /** A call that concerns all of a grant's workspaces obeys the one that allows it least. */
  private async strictest(seats: readonly Seat[], tool: CataloguedTool): Promise<Seat | undefined> {
    const ranks = await Promise.all(seats.map(async (seat) => LEVELS.indexOf(await this.access.levelOf(seat, tool))));
    return seats[ranks.indexOf(Math.max(...ranks))];
  }
}
