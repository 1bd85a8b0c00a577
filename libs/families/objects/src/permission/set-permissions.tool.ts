import { GroupDirectory } from '@remit/identity';
import { Doc, IsName, Refusal, renameFilter, Tool } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { ObjectDesignTool } from '../object/design-tool.js';
import type { Draft } from '../object/object-design.js';
import { ObjectModel } from '../object/object-model.js';
import type { ObjectTable } from '../object/object-table.js';
import { ObjectDetails } from '../object/object.shapes.js';
import { GroupPermissions } from './permission.shapes.js';
import { ANYONE, OPERATIONS, parseRule, Permit, ruleFields, type StoredPermit } from './permit.js';

class SetPermissions extends GroupPermissions {
  @Doc("The object's name.") @IsName() readonly object!: string;
}

function permitOf(table: ObjectTable, groupId: string, given: GroupPermissions): StoredPermit {
  const { operations, rows, hidden = [], read_only = [] } = given;
  if (!operations.includes('read')) {
    throw new Refusal('invalid', 'operations must include read, or be empty to shut the group out.');
  }
  const model = new ObjectModel(table, [Permit.ALL]);
  const columnsOf = (names: readonly string[], place: string): string[] =>
    [...new Set(names.map((name) => model.dimension(name, place).column))].sort();
  const fields = ruleFields(table, 'name');
  if (rows) parseRule(rows, fields, ANYONE);
  const ruled = rows && Object.keys(rows).length > 0;
  return {
    groupId,
    operations: OPERATIONS.filter((operation) => operations.includes(operation)),
    rows: ruled ? renameFilter(rows, (name) => fields.get(name.normalize())?.column ?? name) : undefined,
    hidden: columnsOf(hidden, 'hidden'),
    readOnly: columnsOf(read_only, 'read_only'),
  };
}

@Tool({
  name: 'object_permissions_set',
  summary:
    'Set what one group may do with an object: operations, which rows, and hidden and read-only dimensions. ' +
    "It replaces that group's earlier permissions. Builders and above are not limited by it.",
  effect: 'execute',
  level: 'ask',
  permission: 'objects:design',
  answeredBy: 'admin',
  idempotent: true,
  input: SetPermissions,
  output: ObjectDetails,
  refuses: ['not_found'],
  example: {
    ...{ object: 'invoice', group: 'Finance', operations: ['read', 'update'] },
    ...{ rows: { created_by: { eq: '$caller.id' } }, hidden: ['note'], read_only: ['amount'] },
  },
})
export class SetPermissionsTool extends ObjectDesignTool<SetPermissions> {
  constructor(private readonly groups: GroupDirectory) {
    super();
  }

  protected draft({ object, ...given }: SetPermissions, call: Call): Promise<Draft> {
    return this.design.draft(call, object, async (table) => {
      const { id } = await this.groups.find(call.db, given.group);
      const others = table.definition.permits.filter(({ groupId }) => groupId !== id);
      const permits = given.operations.length > 0 ? [...others, permitOf(table, id, given)] : others;
      return { set: { permits: permits.sort((a, b) => a.groupId.localeCompare(b.groupId)) }, aboveStewards: true };
    });
  }
}
