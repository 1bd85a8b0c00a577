// bun run model create <name> <attribute>... [--namespace=api]
// bun run model change <name> add|rename|remove|index|options <argument>...
import { changing, choose, generate } from './kit/command';
import { add, index, options, remove, rename } from './model/changes';
import { create } from './model/create';
import { openModel } from './model/models';

await generate(choose('The command', { create, change: changing(openModel, { add, rename, remove, index, options }) }));
