import { Checkbox, Group, NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSession } from '../session/session';
import { EFFECT_LABELS, effectsUpTo, FULL_SCOPE, type Scope } from './scope';

interface ScopePickerProps {
  readonly value: Scope;
  readonly onChange: (scope: Scope) => void;
  /** The most that can be chosen. */
  readonly most?: Scope;
}

export function ScopePicker({ value, onChange, most = FULL_SCOPE }: ScopePickerProps): ReactNode {
  const all = useSession().account.families;
  const effects = effectsUpTo(most.effect).reverse();
  return (
    <>
      <NativeSelect
        label="It may"
        maw={320}
        data={effects.map((effect) => ({ value: effect, label: EFFECT_LABELS[effect] }))}
        value={value.effect}
        onChange={(event) => onChange({ ...value, effect: effects[event.target.selectedIndex] ?? 'read' })}
      />
      <Checkbox.Group
        label="With these families of tools"
        value={value.families ?? all}
        onChange={(chosen) => onChange({ ...value, families: chosen.length === all.length ? null : chosen })}
      >
        <Group mt={6}>
          {all.map((family) => (
            <Checkbox key={family} value={family} label={family} disabled={most.families?.includes(family) === false} />
          ))}
        </Group>
      </Checkbox.Group>
    </>
  );
}

export function AskInClient({ value, onChange }: { value: boolean; onChange: (asks: boolean) => void }): ReactNode {
  return (
    <Checkbox
      label="Let it ask me for a yes or no in its own window"
      description="Otherwise you answer held calls here. Tick it only for a client that cannot answer for you."
      checked={value}
      onChange={(event) => onChange(event.target.checked)}
    />
  );
}
