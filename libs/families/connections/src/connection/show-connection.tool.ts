import { Doc, holds, IsListOf, IsMap, IsShape, OrNull, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsOptional, IsString } from 'class-validator';
import { Credentials } from '../auth/credentials.js';
import { Health, HealthReport } from '../upstream/health.js';
import { Probes } from '../upstream/probes.js';
import { ConnectionSummary, EXAMPLE_CONNECTION, OfConnection, summaryOf } from './connection.shapes.js';
import { Connections } from './connections.js';

class ShowConnection extends OfConnection {
  @Doc('For admins: send the service one harmless read now, and report that as its health.')
  @IsOptional()
  @IsBoolean()
  readonly test?: boolean;
}

class LeftOut {
  @Doc('The operation, as the description has it.') @IsString() readonly operation!: string;
  @Doc('Why.') @IsString() readonly reason!: string;
  @Doc('True if only a part of it was left out.') @IsBoolean() readonly imported!: boolean;
}

class ConnectionDetails extends ConnectionSummary {
  @Doc('Where its description is fetched from.') @IsOptional() @IsString() readonly spec_url?: string;
  @Doc('True if its description was given as a file.') @IsBoolean() readonly uploaded!: boolean;
  @Doc("The API's version, as its description gives it.") @IsOptional() @IsString() readonly api_version?: string;
  @Doc('The headers of every request.') @IsMap({ type: 'string' }) readonly headers!: Readonly<Record<string, string>>;
  @Doc('The groups whose members may call it.') @IsListOf({ type: 'string' }) readonly groups!: readonly string[];
  @Doc('If it acts per person: whether your account is linked.') @IsOptional() @IsBoolean() readonly linked?: boolean;
  @Doc('What could not be imported.') @IsListOf(LeftOut) readonly left_out!: readonly LeftOut[];
  @Doc('How its latest call went. Null before the first.')
  @IsShape(HealthReport)
  @OrNull()
  readonly health!: HealthReport | null;
}

@Tool({
  name: 'connection_show',
  summary: "Show a connection's hosts, groups and health, and the operations that were left out. Never a secret.",
  effect: 'read',
  level: 'allow',
  permission: 'operations:call',
  openWorld: true,
  input: ShowConnection,
  output: ConnectionDetails,
  refuses: ['not_found'],
  example: EXAMPLE_CONNECTION,
})
export class ShowConnectionTool implements Handler<ShowConnection, ConnectionDetails> {
  constructor(
    private readonly connections: Connections,
    private readonly credentials: Credentials,
    private readonly health: Health,
    private readonly probes: Probes,
  ) {}

  async run({ connection: name, test }: ShowConnection, call: Call): Promise<ConnectionDetails> {
    const [{ db, caller, seat }, connection] = [call, await this.connections.find(call, name)];
    if (test && !holds(seat.role, 'connections:manage')) {
      throw new Refusal('forbidden', 'test needs the permission connections:manage, which comes with the role admin.');
    }
    const { settings, facts } = connection;
    const perPerson = settings.auth.type === 'per_person';
    return {
      ...summaryOf(connection),
      ...{
        spec_url: settings.spec_url,
        uploaded: facts.uploaded,
        api_version: facts.version,
        headers: settings.headers,
      },
      groups: await this.connections.groupNames(db, connection),
      linked: perPerson ? await this.credentials.isLinked(db, connection, caller.person.id) : undefined,
      left_out: facts.leftOut,
      health: test ? await this.probes.test(connection, call) : ((await this.health.of(db, connection)) ?? null),
    };
  }
}
