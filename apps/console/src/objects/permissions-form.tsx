import { Button, Checkbox, Group, Modal, MultiSelect, NativeSelect, Select, Stack, Textarea } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useChange } from '../api/hooks';
import type { ObjectDetails, Operation } from './object';
import { commonRules, ruleText, type Permissions } from './row-rules';
import { readJson } from './value-text';

const OPERATIONS: readonly Operation[] = ['read', 'create', 'update', 'archive'];
const CUSTOM = { value: '{}', label: 'Records that match a filter' };

interface FormProps {
  readonly object: ObjectDetails;
  /** The groups that have no permissions yet. */
  readonly groups: readonly string[];
  readonly old?: Permissions;
  readonly onClose: () => void;
}

const isFilter = (value: unknown): value is Permissions['rows'] =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0;

export function PermissionsForm({ object, groups, old, onClose }: FormProps): ReactNode {
  const [draft, setDraft] = useState<Permissions>(old ?? { group: '', operations: ['read'] });
  const change = (part: Partial<Permissions>): void => setDraft({ ...draft, ...part });
  const common = commonRules(object);
  const [rule, setRule] = useState(ruleText(draft));
  const [custom, setCustom] = useState(!common.some(({ value }) => value === rule));
  const save = useChange('object_permissions_set', onClose);
  const names = object.dimensions.map(({ name }) => name);
  const parsed = readJson(rule)?.value;
  const rows = isFilter(parsed) ? parsed : undefined;

  return (
    <Modal opened onClose={onClose} title={old ? `Permissions of ${old.group}` : 'Let a group in'}>
      <Stack>
        {!old && (
          <Select
            label="Group"
            searchable
            data={groups}
            value={draft.group || null}
            onChange={(group) => change({ group: group ?? '' })}
          />
        )}
        <Checkbox.Group
          label="Its members may"
          value={draft.operations}
          onChange={(ticked) => change({ operations: OPERATIONS.filter((operation) => ticked.includes(operation)) })}
        >
          <Group mt={6}>
            {OPERATIONS.map((operation) => (
              <Checkbox key={operation} value={operation} label={operation} disabled={operation === 'read'} />
            ))}
          </Group>
        </Checkbox.Group>
        <NativeSelect
          label="Which records"
          data={[...common, CUSTOM]}
          value={custom ? CUSTOM.value : rule}
          onChange={({ target: { value } }) => {
            setCustom(value === CUSTOM.value);
            if (value !== CUSTOM.value) setRule(value);
          }}
        />
        {custom && (
          <Textarea
            label="Filter"
            description='"$caller.email" and "$caller.id" stand for the person.'
            placeholder='{"status": {"eq": "open"}}'
            autosize
            value={rule}
            error={rule !== '' && !rows && 'This is not a filter in JSON.'}
            onChange={(event) => setRule(event.target.value)}
          />
        )}
        <MultiSelect
          label="Hidden dimensions"
          data={names}
          value={draft.hidden ?? []}
          onChange={(hidden) => change({ hidden })}
        />
        <MultiSelect
          label="Read-only dimensions"
          data={names}
          value={draft.read_only ?? []}
          onChange={(read_only) => change({ read_only })}
        />
        <Button
          ml="auto"
          disabled={draft.group === '' || (custom && !rows)}
          loading={save.isPending}
          onClick={() => save.mutate({ ...draft, object: object.name, rows })}
        >
          Save
        </Button>
      </Stack>
    </Modal>
  );
}
