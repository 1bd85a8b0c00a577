import { Doc, IsListOf, NoParams, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsString } from 'class-validator';
import { relationsOf } from './object-details.js';
import { Relation } from './object.shapes.js';
import { Objects } from './objects.js';

class MappedObject {
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('Its columns, each as "name: type".') @IsListOf({ type: 'string' }) readonly dimensions!: readonly string[];
  @Doc('The names of its views.') @IsListOf({ type: 'string' }) readonly views!: readonly string[];
  @Doc('Whether changes need a proposal.') @IsBoolean() readonly stewarded!: boolean;
}

class ObjectMap {
  @Doc('Every object that you reach.') @IsListOf(MappedObject) readonly objects!: readonly MappedObject[];
  @Doc('The references between them.') @IsListOf(Relation) readonly relations!: readonly Relation[];
}

@Tool({
  name: 'object_map',
  summary: 'Get all the objects that you may reach and their relations, as one compact graph. A good first call.',
  effect: 'read',
  level: 'allow',
  permission: 'records:read',
  input: NoParams,
  output: ObjectMap,
  whenCut: 'object_search pages through the objects, and object_show has the relations of one.',
  refuses: [],
  example: {},
})
export class MapObjectsTool implements Handler<NoParams, ObjectMap> {
  constructor(private readonly objects: Objects) {}

  async run(_: NoParams, call: Call): Promise<ObjectMap> {
    const reach = await this.objects.reach(call);
    const objects = reach.objects.map((model) => ({
      name: model.name,
      dimensions: model.dimensions.map(({ name, type }) => `${name}: ${type}`),
      views: reach.viewsOf(model).map(({ view }) => view.name),
      stewarded: model.whole.definition.stewards !== null,
    }));
    return { objects, relations: relationsOf(reach) };
  }
}
