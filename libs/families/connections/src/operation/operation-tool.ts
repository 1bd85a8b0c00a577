import type { Seat } from '@remit/identity';
import { readInput, schemaOf, type JsonObject, type ObjectSchema, type Schema } from '@remit/kernel';
import { CataloguedTool, type Handler } from '@remit/pipeline';
import { admits } from '../connection/connection.js';
import { buildRequest } from '../request/build-request.js';
import { isNumeric } from '../request/request.js';
import { OperationResult } from '../upstream/replies.js';
import type { Operation } from './operation.js';

/** A number that a double would round arrives as its digits, so a schema that wants a number takes those too. */
function takingDigits<Given extends Schema>(schema: Given): Given {
  const { type = [], properties, items, additionalProperties: more } = schema;
  return {
    ...schema,
    ...(isNumeric(schema) && { type: [type, 'string'].flat(), format: 'digits' }),
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, takingDigits(field)])),
    }),
    ...(items && { items: takingDigits(items) }),
    ...(typeof more === 'object' && { additionalProperties: takingDigits(more) }),
  };
}

export class OperationTool extends CataloguedTool {
  private checked: ObjectSchema | undefined;

  constructor(
    readonly operation: Operation,
    handler: Handler,
  ) {
    super(operation, 'connections', handler);
  }

  get ownSchema(): ObjectSchema {
    return this.operation.definition.input;
  }

  get outputSchema(): ObjectSchema {
    return schemaOf(OperationResult);
  }

  override exampleResult(): OperationResult {
    return this.operation.definition.sample;
  }

  override read(params: unknown): JsonObject {
    return readInput((this.checked ??= takingDigits(this.fullInputSchema)), params);
  }

  override admits(seat: Seat): boolean {
    return admits(this.operation.via, seat);
  }

  override async standIn(params: unknown): Promise<OperationResult> {
    const { via, definition } = this.operation;
    await buildRequest(via, definition, this.read(params), '');
    return definition.sample;
  }
}
