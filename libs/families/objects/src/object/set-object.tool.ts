import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { IsBoolean, IsOptional, IsString, MaxLength } from 'class-validator';
import { formerNames } from '../dimension/define-dimension.js';
import { ObjectDesignTool } from './design-tool.js';
import { freeName, type Draft, type Revised } from './object-design.js';
import type { ObjectTable } from './object-table.js';
import { ObjectDetails, ObjectRef } from './object.shapes.js';
import type { Schema } from './reach.js';

class SetObject extends ObjectRef {
  @Doc('A new name. Views, references and history follow.') @IsOptional() @IsName() readonly name?: string;
  @Doc('What people call it. Empty clears it.') @IsOptional() @IsString() @MaxLength(100) readonly label?: string;

  @Doc('What its records stand for. Empty clears it.')
  @IsOptional()
  @IsString()
  @MaxLength(1000)
  readonly description?: string;

  @Doc('Bring back an archived object, named by its last name or its id.')
  @IsOptional()
  @IsBoolean()
  readonly restore?: boolean;
}

@Tool({
  name: 'object_set',
  summary: "Change an object's name, label or description, or bring back an archived one.",
  effect: 'execute',
  level: 'allow',
  permission: 'objects:design',
  input: SetObject,
  output: ObjectDetails,
  refuses: ['not_found', 'taken'],
  example: { object: 'invoice', label: 'Invoices', description: 'Bills sent to customers.' },
})
export class SetObjectTool extends ObjectDesignTool<SetObject> {
  protected draft({ object, restore, ...given }: SetObject, call: Call): Promise<Draft> {
    const revise = ({ definition: old }: ObjectTable, schema: Schema): Revised => {
      const name = freeName(given.name ?? old.name, schema, old.id);
      const [label, description] = [(given.label ?? old.label) || null, (given.description ?? old.description) || null];
      return { set: { name, label, description, formerly: formerNames(old, name), archived: false } };
    };
    return this.design.draft(call, object, revise, restore);
  }
}
