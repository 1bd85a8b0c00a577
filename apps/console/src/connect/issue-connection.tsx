import { Button, NativeSelect, NumberInput, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { MemberField } from '../members/member-field';
import { FormDialog } from '../session/form';
import { asParams, FULL_SCOPE } from './scope';
import { ScopePicker } from './scope-picker';

export const DaysField = (): ReactNode => (
  <NumberInput
    name="days"
    label="Days until it expires"
    defaultValue={90}
    min={1}
    max={730}
    allowDecimal={false}
    required
  />
);

export function IssueConnection(): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const [scope, setScope] = useState(FULL_SCOPE);
  const [group, setGroup] = useState('');
  const groups = useRead('group_search', { per_page: 100 }).data?.items ?? [];
  const issue = useChange('grant_issue', close);

  return (
    <>
      <Button variant="default" onClick={open}>
        Issue a connection
      </Button>
      <FormDialog
        {...{ title: 'Issue a connection', action: 'Issue', opened, onClose: close, busy: issue.isPending }}
        onSubmit={(fields) =>
          issue.mutate({
            ...{ name: fields.text('name'), days: Number(fields.text('days')), ...asParams(scope) },
            ...(group ? { group } : { member: fields.text('member') }),
          })
        }
      >
        <TextInput name="name" label="Name" defaultValue="Agents" required data-autofocus />
        <NativeSelect
          label="Issued to"
          description="They connect their own clients within it. You never see their tokens."
          data={[
            { value: '', label: 'One member' },
            ...groups.map(({ id, name }) => ({ value: id, label: `Group: ${name}` })),
          ]}
          value={group}
          onChange={(event) => setGroup(event.target.value)}
        />
        {!group && <MemberField name="member" label="Member" />}
        <ScopePicker value={scope} onChange={setScope} />
        <DaysField />
      </FormDialog>
    </>
  );
}
