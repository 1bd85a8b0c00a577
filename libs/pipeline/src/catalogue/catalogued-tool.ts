import type { Seat } from '@remit/identity';
import {
  Doc,
  DryRun,
  ExecHandle,
  extensible,
  HeldHandle,
  IsMap,
  IsName,
  Meta,
  readInput,
  schemaOf,
  type JsonObject,
  type ObjectSchema,
  type RefusalCode,
  type Schema,
  type ToolSpec,
} from '@remit/kernel';
import { IsBoolean, IsOptional, IsString, MaxLength, MinLength } from 'class-validator';
import type { Handler, Router } from '../handler.js';

class ExecuteOptions {
  @Doc('Repeating a call with the same key applies it once.')
  @IsOptional()
  @IsString()
  @MinLength(1)
  @MaxLength(255)
  readonly idempotency_key?: string;

  @Doc('Change nothing, and return the diff.')
  @IsOptional()
  @IsBoolean()
  readonly dry_run?: boolean;
}

class WorkspaceOption {
  @Doc("The workspace's slug. Needed when the grant covers several.")
  @IsOptional()
  @IsName()
  readonly workspace?: string;
}

export class ReportedDryRun extends DryRun {
  @Doc('What else the tool found out.') @IsOptional() @IsMap() readonly report?: object;

  @Doc('The error and message that the real call would get, if the report explains them.')
  @IsOptional()
  @IsMap()
  readonly refusal?: object;
}

const NAME = /^[a-z][a-z0-9]*(_[a-z0-9]+)+$/;
const NAME_LENGTH = 40;

const EVERY_CALL: readonly RefusalCode[] = ['invalid', 'forbidden', 'workspace_required', 'too_large', 'unavailable'];
const EVERY_CHANGE: readonly RefusalCode[] = ['key_reused', 'busy'];
const EVERY_HOLD: readonly RefusalCode[] = ['denied', 'expired', 'cancelled', 'stale'];

const withOptions = (schema: ObjectSchema, options: ObjectSchema): ObjectSchema => ({
  ...schema,
  properties: { ...options.properties, ...schema.properties },
});

/** What is known of a tool besides its schemas. */
export interface ToolFacts extends Omit<ToolSpec, 'input' | 'output'> {
  /** For a tool of one workspace: the number of the import that brought this version. */
  readonly since?: number;
  /** For a tool of one workspace: the connection that it belongs to. */
  readonly connection?: string;
  /** More words to find it by. */
  readonly keywords?: string;
}

/** A tool's facts, its code and its schemas. */
export abstract class CataloguedTool {
  readonly name: string;
  readonly version: number;
  private shown: ObjectSchema | undefined;
  private full: ObjectSchema | undefined;

  constructor(
    readonly spec: ToolFacts,
    readonly family: string,
    readonly code: Handler | Router,
  ) {
    this.name = spec.name;
    this.version = spec.version ?? 1;
  }

  /** The tool's own parameters. */
  abstract get ownSchema(): ObjectSchema;

  abstract get outputSchema(): ObjectSchema;

  /** Whether this member's groups reach the tool, if that depends on groups. */
  admits?(seat: Seat): boolean;

  /** A result made from the description of another service, which is sent nothing. */
  standIn?(params: unknown): Promise<object>;

  /** What a result may look like, for a tool whose schema cannot say. */
  exampleResult?(): object;

  /** Its own parameters with the options that the pipeline adds. */
  get inputSchema(): ObjectSchema {
    const { ownSchema, spec } = this;
    return (this.shown ??= spec.effect === 'execute' ? withOptions(ownSchema, schemaOf(ExecuteOptions)) : ownSchema);
  }

  /** The same with `workspace`, which every tool accepts and few callers need. */
  get fullInputSchema(): ObjectSchema {
    return (this.full ??= withOptions(this.inputSchema, schemaOf(WorkspaceOption)));
  }

  /** Checks a call's parameters and options, and fills in their defaults. */
  read(params: unknown): JsonObject {
    return readInput(this.fullInputSchema, params);
  }

  get router(): Router | undefined {
    return 'route' in this.code ? this.code : undefined;
  }

  get handler(): Handler {
    if ('route' in this.code) throw new Error(`${this.name} only routes.`);
    return this.code;
  }

  /** Every refusal that a caller should be ready for. */
  get refusals(): RefusalCode[] {
    const { refuses, effect, level } = this.spec;
    const changes = effect === 'read' ? [] : EVERY_CHANGE;
    return [...new Set([...refuses, ...EVERY_CALL, ...changes, ...(level === 'ask' ? EVERY_HOLD : [])])];
  }

  /** The schema of a whole reply, around the tool's own result. */
  replySchema(): Schema {
    const data =
      this.spec.effect === 'execute' ? { anyOf: [this.outputSchema, schemaOf(ReportedDryRun)] } : this.outputSchema;
    return extensible({
      type: 'object',
      properties: {
        status: { type: 'string', enum: ['done', 'held', 'running'] },
        data: { type: 'object', ...data },
        held: schemaOf(HeldHandle),
        exec: schemaOf(ExecHandle),
        meta: schemaOf(Meta),
      },
      required: ['status', 'meta'],
    });
  }
}

/** A built-in tool, whose schemas follow from its declaration. */
export class DeclaredTool extends CataloguedTool {
  readonly ownSchema: ObjectSchema;
  readonly outputSchema: ObjectSchema;

  constructor(spec: ToolSpec, family: string, code: Handler | Router) {
    super(spec, family, code);
    if (!NAME.test(spec.name) || spec.name.length > NAME_LENGTH) {
      throw new Error(`The tool name ${spec.name} must be snake case, of at most ${NAME_LENGTH} characters.`);
    }
    this.ownSchema = schemaOf(spec.input);
    this.outputSchema = schemaOf(spec.output);
  }
}
