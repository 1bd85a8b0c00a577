import { GroupDirectory } from '@remit/identity';
import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { detailsOf } from './object-details.js';
import { ObjectDetails, ObjectRef } from './object.shapes.js';
import { Objects } from './objects.js';

@Tool({
  name: 'object_show',
  summary: "Show one object's dimensions, relations, permissions, stewards and views.",
  effect: 'read',
  level: 'allow',
  permission: 'records:read',
  input: ObjectRef,
  output: ObjectDetails,
  refuses: ['not_found'],
  example: { object: 'invoice' },
})
export class ShowObjectTool implements Handler<ObjectRef, ObjectDetails> {
  constructor(
    private readonly objects: Objects,
    private readonly groups: GroupDirectory,
  ) {}

  async run({ object }: ObjectRef, call: Call): Promise<ObjectDetails> {
    const model = await this.objects.open(call, object);
    return detailsOf(model, await this.objects.reach(call), await this.groups.all(call.db));
  }
}
