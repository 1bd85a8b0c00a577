import { Injectable } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { Overloaded } from '@remit/database';
import type { Caller } from '@remit/identity';
import { isJsonObject, Refusal, type Reply } from '@remit/kernel';
import { Config, Room } from '@remit/platform';
import { unknownTool } from './access.js';
import { Audit, refusalFor } from './audit/audit.js';
import { seatImplied, Trace } from './audit/trace.js';
import { Catalogue } from './catalogue/catalogue.js';
import type { CataloguedTool } from './catalogue/catalogued-tool.js';
import { ExecuteCall, ProposeCall, ReadCall } from './effects/messages.js';
import { NotTheRunner, type Router } from './handler.js';
import { Observation } from './observation.js';
import { Outcomes } from './outcomes.js';
import { Relay } from './relay.js';
import type { CallRequest, Patience } from './request.js';

/** Whose share of the server a call uses: its workspace's, or while that is not known, its person's. */
export const partyOf = (caller: Caller, slug?: string): string =>
  seatImplied(caller, slug)?.workspace.id ?? caller.person.id;

/** The one way in, for every transport. */
@Injectable()
export class Gateway {
  private readonly underWay: Room;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly queries: QueryBus,
    private readonly commands: CommandBus,
    private readonly audit: Audit,
    private readonly outcomes: Outcomes,
    private readonly relay: Relay,
    private readonly observation: Observation,
    config: Config,
  ) {
    this.underWay = new Room(2 * config.settings.REMIT_CALLS_AT_ONCE);
  }

  /** Makes a call. Whatever comes back has been audited. */
  call(request: CallRequest, patience: Patience): Promise<Reply | Refusal> {
    const trace = Trace.of(request.caller, request.workspace);
    trace.correlationId = request.correlationId ?? trace.correlationId;
    const ended = this.observation.observer?.call(trace);
    const made = this.make(request, trace, patience);
    if (!ended) return made;
    return made.then((outcome) => {
      ended(outcome instanceof Refusal ? outcome : outcome.status);
      return outcome;
    });
  }

  private async make(request: CallRequest, trace: Trace, patience: Patience): Promise<Reply | Refusal> {
    const party = partyOf(request.caller, request.workspace);
    if (!this.underWay.take(party)) return this.turnAway(request, new Overloaded('too many calls under way'));
    let reply: Reply | Refusal;
    try {
      reply = await this.dispatch(request, trace);
    } catch (error) {
      reply = await (error instanceof NotTheRunner && this.relay.runnerUrl !== undefined
        ? this.relay.send(request, trace.correlationId).catch((failure: unknown) => this.audit.refused(trace, failure))
        : this.audit.refused(trace, error));
    } finally {
      this.underWay.giveBack(party);
    }
    if (reply instanceof Refusal || reply.status === 'done') return reply;
    // A tool that waits on the caller's behalf is given the longer patience.
    const waits = trace.tool !== reply.meta.tool;
    return this.outcomes
      .await(trace.workspaceId, reply, waits ? { ...patience, heldMs: patience.execMs } : patience)
      .catch((error: unknown) => refusalFor(error, trace.correlationId));
  }

  /** Audits a request that failed before it could become a call, such as one whose body is not JSON. */
  turnAway({ caller, tool, workspace }: Omit<CallRequest, 'params'>, error: unknown): Promise<Refusal> {
    const trace = Trace.of(caller, workspace);
    const known = this.catalogue.find(tool);
    if (known) trace.calls(known);
    return this.audit.refused(trace, error);
  }

  /** Sends the call to the handler of its effect. A refusal is thrown, and is the sender's to audit. */
  async dispatch(given: CallRequest, trace: Trace): Promise<Reply> {
    const named = this.catalogue.find(given.tool) ?? (await this.ownTool(given));
    const { request, tool } = named.router
      ? await this.route(given, named, named.router, trace)
      : { request: given, tool: named };
    switch (tool.spec.effect) {
      case 'read':
        return this.queries.execute(new ReadCall(request, tool, trace));
      case 'propose':
        return this.commands.execute(new ProposeCall(request, tool, trace));
      case 'execute':
        return this.commands.execute(new ExecuteCall(request, tool, trace));
    }
  }

  /** A tool of the workspace that the call names. If it names none of several, admission refuses it later. */
  private async ownTool({ caller, tool: name, params, workspace }: CallRequest): Promise<CataloguedTool> {
    const slug = workspace ?? (isJsonObject(params) ? params.workspace : undefined);
    for (const seat of caller.seats) {
      const tool =
        (slug ?? seat.workspace.slug) === seat.workspace.slug && (await this.catalogue.findIn(seat.workspace, name));
      if (tool) return tool;
    }
    throw unknownTool(name);
  }

  private async route(
    request: CallRequest,
    tool: CataloguedTool,
    router: Router,
    trace: Trace,
  ): Promise<{ request: CallRequest; tool: CataloguedTool }> {
    trace.calls(tool);
    const { idempotency_key, dry_run, workspace, ...input } = tool.read(request.params);
    const routed = router.route(input);
    const target =
      this.catalogue.find(routed.tool) ??
      (await this.ownTool({ ...request, tool: routed.tool, params: { workspace, ...routed.params } }));
    if (target.router) throw new Refusal('invalid', `${tool.name} cannot call itself. Name the tool that you mean.`);

    // A read is its own dry run and safe to repeat, so those options mean nothing to it.
    const options = target.spec.effect === 'read' ? { workspace } : { workspace, idempotency_key, dry_run };
    const params: Record<string, unknown> = { ...routed.params };
    for (const [name, value] of Object.entries(options)) {
      if (value === undefined) continue;
      if ((params[name] ?? value) !== value) throw new Refusal('invalid', `${name} is given twice, differently.`);
      params[name] = value;
    }
    return { request: { ...request, tool: target.name, params }, tool: target };
  }
}
