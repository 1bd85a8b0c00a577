import {
  Doc,
  DryRun,
  ExecHandle,
  extensible,
  HeldHandle,
  IsMap,
  IsName,
  Meta,
  schemaOf,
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

/** A tool's declaration, its code, and the schemas that follow from the declaration. */
export class CataloguedTool {
  readonly name: string;
  readonly version: number;
  /** The tool's own parameters, and with them the options that the pipeline adds. */
  readonly ownSchema: ObjectSchema;
  readonly inputSchema: ObjectSchema;
  /** The same with `workspace`, which every tool accepts and few callers need. */
  readonly fullInputSchema: ObjectSchema;
  readonly outputSchema: ObjectSchema;

  constructor(
    readonly spec: ToolSpec,
    readonly family: string,
    readonly code: Handler | Router,
  ) {
    if (!NAME.test(spec.name) || spec.name.length > NAME_LENGTH) {
      throw new Error(`The tool name ${spec.name} must be snake case, of at most ${NAME_LENGTH} characters.`);
    }
    this.name = spec.name;
    this.version = spec.version ?? 1;
    this.ownSchema = schemaOf(spec.input);
    this.inputSchema =
      spec.effect === 'execute' ? withOptions(this.ownSchema, schemaOf(ExecuteOptions)) : this.ownSchema;
    this.fullInputSchema = withOptions(this.inputSchema, schemaOf(WorkspaceOption));
    this.outputSchema = schemaOf(spec.output);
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
