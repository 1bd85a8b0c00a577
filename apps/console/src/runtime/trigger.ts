import { createContext, use } from 'react';
import type { Input } from '../api/client';
import type { Offer, Run } from './place';

export type Dispatch = Pick<Input<'action_dispatch'>, 'action' | 'record' | 'input' | 'expected_version'>;

export interface Ending {
  /** What to tell the person, in place of the usual word. */
  readonly message?: string;
  /** Called once the action's writes have applied, or have gone to others to approve. */
  readonly onDone?: (run: Run) => void;
}

export interface Triggers {
  /** Asks for what the action needs, and then dispatches it. */
  readonly trigger: (offer: Offer, record?: string, onDone?: () => void) => void;
  /** Dispatches an action and tells the person how it went. A refusal is thrown. */
  readonly dispatch: (params: Dispatch, ending: Ending) => Promise<void>;
}

export const TriggerContext = createContext<Triggers | undefined>(undefined);

function useTriggers(): Triggers {
  const triggers = use(TriggerContext);
  if (!triggers) throw new Error('This is part of an open solution.');
  return triggers;
}

export const useTrigger = (): Triggers['trigger'] => useTriggers().trigger;

export const useDispatch = (): Triggers['dispatch'] => useTriggers().dispatch;
