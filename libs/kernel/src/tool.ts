import type { RefusalCode } from './refusal.js';
import type { Permission } from './roles.js';
import type { Shape } from './schema.js';

/** From least to most: a grant that may execute may also propose and read. */
export const EFFECTS = ['read', 'propose', 'execute'] as const;
export type Effect = (typeof EFFECTS)[number];

/** The levels that a workspace can choose, from loosest to strictest. */
export const CHOSEN_LEVELS = ['allow', 'ask', 'deny'] as const;
export type ChosenLevel = (typeof CHOSEN_LEVELS)[number];

export const LEVELS = [...CHOSEN_LEVELS, 'none'] as const;
export type Level = (typeof LEVELS)[number];

export type Answerer = 'owner' | 'admin';

export interface ToolSpec<Input extends object = object, Output extends object = object> {
  readonly name: string;
  readonly version?: number;
  /** The tool that supersedes this one. */
  readonly replacedBy?: string;
  /** What it does, for an agent that has nothing else to go by. */
  readonly summary: string;
  readonly effect: Effect;
  /** The level until the workspace chooses another. */
  readonly level: Level;
  /** The levels that make sense for it, if not all do. */
  readonly levels?: readonly ChosenLevel[];
  readonly permission: Permission;
  /** Set on a tool that can widen access: who answers for it, whatever its level. */
  readonly answeredBy?: Answerer;
  /** True if it only changes a working copy. It is never held: at ask, the call that saves the copy is. */
  readonly staged?: boolean;
  /** True if it is a way to get data out, and so works in a workspace that is stopped for want of payment. */
  readonly exports?: boolean;
  /** True if an execute tool only ever adds. Clients treat the others as destructive. */
  readonly additive?: boolean;
  /** True if repeating an execute tool with the same arguments changes nothing more. */
  readonly idempotent?: boolean;
  /** True if it reaches anything outside Remit. */
  readonly openWorld?: boolean;
  readonly input: Shape<Input>;
  readonly output: Shape<Output>;
  /** Fields of the result that a person sees once, and that are never stored. */
  readonly shownOnce?: readonly string[];
  /** How to get the rest of a result that was cut to fit a model's context. */
  readonly whenCut?: string;
  /** Its own refusals, besides those that any call can meet. */
  readonly refuses: readonly RefusalCode[];
  /** Parameters that succeed in the sample workspace. The promise sweeps call the tool with them. */
  readonly example: Partial<NoInfer<Input>>;
}

const specs = new WeakMap<object, ToolSpec>();

/** Declares a tool. Its MCP entry, REST route, OpenAPI operation, reference page and contract all come from this. */
export function Tool<Input extends object, Output extends object>(spec: ToolSpec<Input, Output>): ClassDecorator {
  return (target) => {
    specs.set(target, spec);
  };
}

export function specOf(handlerClass: object): ToolSpec | undefined {
  return specs.get(handlerClass);
}
