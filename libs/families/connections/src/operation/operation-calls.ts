import { Injectable } from '@nestjs/common';
import { AppRequests } from '@remit/apps';
import { Database, type Written } from '@remit/database';
import type { JsonObject } from '@remit/kernel';
import { Outside, planned, type Call, type Handler, type Performance } from '@remit/pipeline';
import { Egress } from '@remit/platform';
import { buildRequest } from '../request/build-request.js';
import { shown, type Request } from '../request/request.js';
import { Health } from '../upstream/health.js';
import { RemoteMcp } from '../upstream/remote-mcp.js';
import {
  checkStatus,
  graphqlResult,
  httpResult,
  mcpResult,
  storable,
  type OperationResult,
} from '../upstream/replies.js';
import { inDoubt, Upstream, type Errand } from '../upstream/upstream.js';
import type { Operation } from './operation.js';

type Sender = Pick<Errand, 'caller' | 'seat' | 'signal'>;

/** The code behind every operation. A read is sent at once, and a write after its call has committed. */
@Injectable()
export class OperationCalls {
  constructor(
    private readonly database: Database,
    private readonly egress: Egress,
    private readonly upstream: Upstream,
    private readonly mcp: RemoteMcp,
    private readonly health: Health,
    private readonly apps: AppRequests,
  ) {}

  handlerOf(operation: Operation): Handler<JsonObject, OperationResult, Request> {
    const checkPlace = operation.via.appId === null ? undefined : (): Promise<unknown> => this.apps.checkPlace();
    return {
      checkPlace,
      plan: async (input, call): Promise<Written[]> => {
        const request = await this.prepare(operation, input, call);
        const label = `${operation.name} to ${new URL(request.url).host}`;
        return [planned(call, 'create', 'request', label, shown(request))];
      },
      run: async (input, call) => {
        const request = await this.prepare(operation, input, call);
        if (operation.effect !== 'read') return new Outside(request);
        await checkPlace?.();
        return this.send(operation, request, call);
      },
      perform: (request, performance) => this.perform(operation, request, performance),
    };
  }

  private async send(operation: Operation, request: Request, sender: Sender): Promise<OperationResult> {
    return storable(await this.exchange(operation, request, sender));
  }

  private async exchange(
    { via, definition, effect }: Operation,
    request: Request,
    sender: Sender,
  ): Promise<OperationResult> {
    const [{ call }, { caller, seat, signal }, reads] = [definition, sender, effect === 'read'];
    const errand = { db: this.database.reader(via.workspaceId), caller, seat, reads, signal };
    if (call.protocol === 'mcp') {
      return mcpResult(via, await this.health.watch(via, this.mcp.call(via, request, errand)));
    }
    const reply = await this.health.watch(via, this.upstream.send(via, request, errand));
    checkStatus(via, reply, reads);
    return call.protocol === 'http' ? httpResult(via, call, request.url, reply) : graphqlResult(via, call, reply);
  }

  /** The key is the call's first new id, which is the same in the plan that was approved and in the run. */
  private async prepare({ via, definition }: Operation, input: JsonObject, call: Call): Promise<Request> {
    const request = await buildRequest(via, definition, input, call.newId());
    if (via.appId === null) this.egress.check(request.url);
    return request;
  }

  private perform(operation: Operation, request: Request, performance: Performance): Promise<OperationResult> {
    if (performance.repeated && !request.repeatable) {
      throw inDoubt(`Remit stopped while the request to ${operation.connection} was under way.`);
    }
    return this.send(operation, request, performance);
  }
}
