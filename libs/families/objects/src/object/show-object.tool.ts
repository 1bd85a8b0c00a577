import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { detailsOf, ObjectDetails, ObjectRef } from './object.shapes.js';
import { Objects } from './objects.js';

@Tool({
  name: 'object_show',
  summary: "Show one object's dimensions and relations.",
  effect: 'read',
  level: 'allow',
  permission: 'records:read',
  input: ObjectRef,
  output: ObjectDetails,
  refuses: ['not_found'],
  example: { object: 'invoice' },
})
export class ShowObjectTool implements Handler<ObjectRef, ObjectDetails> {
  constructor(private readonly objects: Objects) {}

  async run({ object }: ObjectRef, call: Call): Promise<ObjectDetails> {
    const model = await this.objects.open(call, object);
    const all = (await this.objects.visible(call)).map(({ definition }) => definition);
    return detailsOf(model.definition, all);
  }
}
