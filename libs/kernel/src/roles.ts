/** From least to most: each role may do all that those before it may. */
export const ROLES = ['viewer', 'member', 'builder', 'admin', 'owner'] as const;
export type Role = (typeof ROLES)[number];

/** The least role that holds each permission. `self` concerns the caller alone and needs no workspace. */
export const PERMISSIONS = {
  self: 'viewer',
  'workspace:read': 'viewer',
  'calls:follow': 'viewer',
  'audit:read': 'viewer',
  'records:read': 'viewer',
  'history:read': 'viewer',
  'proposals:follow': 'viewer',
  'proposals:make': 'member',
  'records:write': 'member',
  'apps:open': 'viewer',
  'apps:build': 'builder',
  'objects:design': 'builder',
  'solutions:open': 'viewer',
  'solutions:build': 'builder',
  'artifacts:open': 'viewer',
  'artifacts:make': 'member',
  'operations:call': 'member',
  'scripts:run': 'member',
  'feedback:give': 'viewer',
  'feedback:review': 'admin',
  'connections:manage': 'admin',
  'workspace:manage': 'admin',
  'members:manage': 'admin',
  'grants:manage': 'admin',
  'levels:set': 'owner',
  'rules:set': 'owner',
  'policy:set': 'owner',
  'billing:read': 'admin',
  'billing:manage': 'owner',
  // No role brings this one: the instance's settings list who has it.
  'instance:operate': 'owner',
} as const satisfies Record<string, Role>;
export type Permission = keyof typeof PERMISSIONS;

export function atLeast(role: Role, least: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(least);
}

export function holds(role: Role, permission: Permission): boolean {
  return permission !== 'instance:operate' && atLeast(role, PERMISSIONS[permission]);
}
