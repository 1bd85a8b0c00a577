import { Button, Card, Group, JsonInput, NativeSelect, Stack, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useChange } from '../api/hooks';

export const OUTCOMES = { ask: 'Ask a person', deny: 'Deny', allow: 'Allow', stewards: 'Stewards approve' };
type Outcome = keyof typeof OUTCOMES;

export function NewRule(): ReactNode {
  const [on, setOn] = useState('object');
  const [name, setName] = useState('');
  const [where, setWhere] = useState('');
  const [outcome, setOutcome] = useState<Outcome>('ask');
  const [stewards, setStewards] = useState('');
  const [fault, setFault] = useState<string>();
  const set = useChange('tool_rule_set', () => setWhere(''));
  const submit = (): void => {
    try {
      const filter = JSON.parse(where) as Record<string, unknown>;
      setFault(undefined);
      set.mutate({ [on]: name, where: filter, ...(outcome === 'stewards' ? { stewards } : { level: outcome }) });
    } catch {
      setFault('This is not valid JSON.');
    }
  };
  return (
    <Card
      component="form"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <Stack gap="xs">
        <Group>
          <NativeSelect
            label="On"
            data={[
              { value: 'object', label: 'Changes to an object' },
              { value: 'tool', label: 'Calls of a tool' },
            ]}
            value={on}
            onChange={({ target }) => setOn(target.value)}
          />
          <TextInput
            required
            label={on === 'tool' ? 'Tool' : 'Object'}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </Group>
        <JsonInput
          required
          label="When"
          description="A filter, as in a search. {} matches everything. Put long numbers in quotes."
          placeholder={`{"${on === 'tool' ? 'values.' : ''}amount": {"gt": 500}}`}
          error={fault}
          value={where}
          onChange={setWhere}
        />
        <Group align="flex-end">
          <NativeSelect
            label="Then"
            data={Object.entries(OUTCOMES).map(([value, label]) => ({ value, label }))}
            value={outcome}
            onChange={({ target }) => setOutcome(target.value as Outcome)}
          />
          {outcome === 'stewards' && (
            <TextInput required label="Group" value={stewards} onChange={({ target }) => setStewards(target.value)} />
          )}
          <Button type="submit" ml="auto" loading={set.isPending}>
            Add rule
          </Button>
        </Group>
      </Stack>
    </Card>
  );
}
