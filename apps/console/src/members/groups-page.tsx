import { Button, Group, Pill, Spoiler, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager, useSearching } from '../parts/paging';
import { FormDialog, type Fields } from '../session/form';
import { Section } from '../session/section';
import { useHasRole } from '../session/session';
import { MemberField } from './member-field';
import { MembersTabs } from './members-tabs';

type MemberGroup = Output<'group_search'>['items'][number];

const wordingIn = (fields: Fields): { name: string; description: string } => ({
  name: fields.text('name'),
  description: fields.text('description'),
});

const Wording = ({ of }: { of?: MemberGroup }): ReactNode => (
  <>
    <TextInput name="name" label="Name" defaultValue={of?.name} required maxLength={100} data-autofocus />
    <TextInput name="description" label="What it is for" defaultValue={of?.description ?? ''} />
  </>
);

function GroupCard({ group }: { group: MemberGroup }): ReactNode {
  const admin = useHasRole('admin');
  const [adding, addition] = useDisclosure();
  const [editing, edit] = useDisclosure();
  const add = useChange('group_member_add', addition.close);
  const remove = useChange('group_member_remove');
  const set = useChange('group_set', edit.close);

  return (
    <Section title={group.name} intro={group.description ?? undefined}>
      <Spoiler maxHeight={90} showLabel={`Show all ${group.members.length}`} hideLabel="Show fewer">
        <Pill.Group>
          {group.members.map((email) => (
            <Pill
              key={email}
              withRemoveButton={admin}
              removeButtonProps={{ 'aria-label': `Remove ${email}`, 'aria-hidden': false, tabIndex: 0 }}
              onRemove={() => remove.mutate({ group: group.id, members: [email] })}
            >
              {email}
            </Pill>
          ))}
        </Pill.Group>
      </Spoiler>
      {admin && (
        <Group gap="xs">
          <Button size="compact-sm" variant="default" onClick={addition.open}>
            Add a member
          </Button>
          <Button size="compact-sm" variant="subtle" onClick={edit.open}>
            Edit
          </Button>
        </Group>
      )}
      <FormDialog
        {...{
          title: `Add to ${group.name}`,
          action: 'Add',
          opened: adding,
          onClose: addition.close,
          busy: add.isPending,
        }}
        onSubmit={(fields) => add.mutate({ group: group.id, members: fields.list('members') })}
      >
        <MemberField name="members" label="Member" anyKind />
      </FormDialog>
      <FormDialog
        {...{ title: 'Edit the group', action: 'Save', opened: editing, onClose: edit.close, busy: set.isPending }}
        onSubmit={(fields) => set.mutate({ group: group.id, ...wordingIn(fields) })}
      >
        <Wording of={group} />
      </FormDialog>
    </Section>
  );
}

export function GroupsPage(): ReactNode {
  const admin = useHasRole('admin');
  const { params, setPage, box } = useSearching('Find a group');
  const groups = useRead('group_search', params);
  const [opened, { open, close }] = useDisclosure();
  const create = useChange('group_create', close);

  return (
    <MembersTabs
      intro="Permissions, stewardship and connections are given to groups."
      actions={
        <Group gap="xs">
          {box}
          {admin && <Button onClick={open}>New group</Button>}
        </Group>
      }
    >
      <Loaded query={groups}>
        {(page) => (
          <>
            {page.total_count === 0 && <Empty title="No groups" />}
            {page.items.map((group) => (
              <GroupCard key={group.id} group={group} />
            ))}
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
      <FormDialog
        {...{ title: 'New group', action: 'Create', opened, onClose: close, busy: create.isPending }}
        onSubmit={(fields) => create.mutate(wordingIn(fields))}
      >
        <Wording />
      </FormDialog>
    </MembersTabs>
  );
}
