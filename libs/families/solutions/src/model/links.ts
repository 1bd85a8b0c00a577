import type { Kind, Model, Part } from './model.js';

/** Gives the name that a link is to have. */
type Relink = (kind: Kind, name: string) => string;

/** The same part with other names for the parts that it links to. */
export function relinked(part: Part, relink: Relink): Part {
  const to = (kind: Kind, name: string | undefined): string | undefined => name && relink(kind, name);
  switch (part.kind) {
    case 'form':
      return { ...part, workflow: to('workflow', part.workflow), next_screen: to('screen', part.next_screen) };
    case 'grid':
      return part;
    case 'view':
      return {
        ...{ ...part, grid: relink('grid', part.grid) },
        ...{ open_screen: to('screen', part.open_screen), new_screen: to('screen', part.new_screen) },
        row_actions: part.row_actions?.map((action) => relink('action', action)),
      };
    case 'screen':
      return {
        ...part,
        components: part.components.map((of) => ({
          ...{ ...of, view: to('view', of.view), form: to('form', of.form), grid: to('grid', of.grid) },
          ...{ action: to('action', of.action), opens: to('screen', of.opens) },
        })),
      };
    case 'workflow':
      return { ...part, steps: part.steps.map((step) => ({ ...step, workflow: to('workflow', step.workflow) })) };
    case 'action':
      return { ...part, form: to('form', part.form), workflow: to('workflow', part.workflow) };
    case 'drawer':
      return { ...part, items: part.items.map((item) => ({ ...item, screen: relink('screen', item.screen) })) };
  }
}

const known = new WeakMap<Part, readonly string[]>();

/** The keys of the parts that this one links to. */
export function linksOf(part: Part): readonly string[] {
  let links = known.get(part);
  if (links) return links;
  const keys = new Set<string>();
  relinked(part, (kind, name) => {
    keys.add(`${kind} ${name.normalize()}`);
    return name;
  });
  known.set(part, (links = [...keys]));
  return links;
}

/** The parts that link to any of these keys. */
export function usersOf(model: Model, keys: ReadonlySet<string>): Part[] {
  const users: Part[] = [];
  for (const part of model.unordered()) if (linksOf(part).some((key) => keys.has(key))) users.push(part);
  return users;
}
