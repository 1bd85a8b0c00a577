import type { Output } from '../api/client';

export type Scope = Pick<Output<'grant_claim'>, 'effect' | 'families'>;
export type Effect = Scope['effect'];

const EFFECTS: readonly Effect[] = ['read', 'propose', 'execute'];

export const EFFECT_LABELS: Record<Effect, string> = {
  read: 'Only read',
  propose: 'Read and propose',
  execute: 'Read and change',
};

export const FULL_SCOPE: Scope = { effect: 'execute', families: null };

export const effectsUpTo = (effect: Effect): Effect[] => EFFECTS.slice(0, EFFECTS.indexOf(effect) + 1);

export const describeScope = ({ effect, families }: Scope): string =>
  families ? `${EFFECT_LABELS[effect]}: ${families.join(', ')}` : EFFECT_LABELS[effect];

/** What both scopes allow. */
export function meet(a: Scope, b: Scope): Scope {
  const families = a.families?.filter((family) => b.families?.includes(family) ?? true) ?? b.families;
  return { effect: effectsUpTo(a.effect).includes(b.effect) ? b.effect : a.effect, families };
}

/** The widest of these that reach this effect, or else the widest that come nearest to it. */
export function widest(scopes: readonly Scope[], effect: Effect): Scope | undefined {
  const breadth = ({ families }: Scope): number => families?.length ?? Number.MAX_SAFE_INTEGER;
  return scopes
    .map((scope) => meet(scope, { effect, families: null }))
    .sort((a, b) => EFFECTS.indexOf(b.effect) - EFFECTS.indexOf(a.effect) || breadth(b) - breadth(a))[0];
}

/** A wish, cut down to what one allowance in each of these workspaces covers. */
export function within(wish: Scope, workspaces: readonly (readonly Scope[])[]): Scope {
  const cut = (scope: Scope): Scope =>
    workspaces.reduce((sofar, allowances) => meet(sofar, widest(allowances, scope.effect) ?? sofar), scope);
  return cut({ ...wish, effect: cut(wish).effect });
}

export const asParams = ({ effect, families }: Scope): { effect: Effect; families?: string[] } => ({
  effect,
  families: families ?? undefined,
});
