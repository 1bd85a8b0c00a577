import { Tool } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { DesignTool } from './design-tool.js';
import type { Draft } from './object-design.js';
import { ObjectHead, ObjectRef } from './object.shapes.js';

@Tool({
  name: 'object_archive',
  summary:
    'Hide an object and free its name. Its records and history stay, and object_set brings it back. ' +
    'It is refused while a reference or a view uses the object.',
  effect: 'execute',
  level: 'ask',
  permission: 'objects:design',
  input: ObjectRef,
  output: ObjectHead,
  refuses: ['not_found', 'in_use'],
  example: { object: 'invoice' },
})
export class ArchiveObjectTool extends DesignTool<ObjectRef, ObjectHead> {
  protected draft({ object }: ObjectRef, call: Call): Promise<Draft> {
    return this.design.draft(call, object, ({ definition }) => ({
      set: { archived: true, shape: definition.shape + 1 },
    }));
  }

  protected result({ name, label, description, version }: ObjectHead): ObjectHead {
    return { name, label, description, version };
  }
}
