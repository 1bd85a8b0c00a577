import { Checkbox, Group, NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable, type Column } from '../parts/data-table';
import { Loaded } from '../parts/loaded';
import { Pager, useSearching } from '../parts/paging';
import { ROLES, useHasRole } from '../session/session';
import { Invite, OpenInvitations } from './invitations';
import { MembersTabs } from './members-tabs';

type Member = Output<'member_search'>['items'][number];

export function MembersPage(): ReactNode {
  const admin = useHasRole('admin');
  const { params, setPage, box } = useSearching('Find a member');
  const members = useRead('member_search', { ...params, kind: 'person' });
  const set = useChange('member_role_set');
  const archive = useChange('member_archive');

  const duty = (head: string, name: 'steward' | 'auditor'): Column<Member> => ({
    head,
    cell: (member) => (
      <Checkbox
        aria-label={`${head}: ${member.email}`}
        disabled={!admin}
        checked={member[name]}
        onChange={(event) => set.mutate({ member: member.id, [name]: event.target.checked })}
      />
    ),
  });
  const columns: Column<Member>[] = [
    { head: 'Person', cell: ({ name, email }) => (name === null ? email : `${name} (${email})`) },
    {
      head: 'Role',
      cell: ({ id, email, role }) => (
        <NativeSelect
          aria-label={`Role: ${email}`}
          size="xs"
          w={120}
          data={ROLES}
          value={role}
          disabled={!admin}
          onChange={(event) => set.mutate({ member: id, role: ROLES[event.target.selectedIndex] })}
        />
      ),
    },
    { head: 'Groups', cell: ({ groups }) => groups.join(', ') },
    duty('Steward', 'steward'),
    duty('Auditor', 'auditor'),
    {
      head: '',
      align: 'right',
      cell: ({ id, email }) =>
        admin && (
          <ConfirmButton
            label="Remove"
            question={`${email} and their clients lose access at once. Their history stays.`}
            onConfirm={() => archive.mutate({ member: id })}
          />
        ),
    },
  ];

  return (
    <MembersTabs
      intro="An agent can do what its person can, or less."
      actions={
        <Group gap="xs">
          {box}
          {admin && <Invite />}
        </Group>
      }
    >
      <Loaded query={members}>
        {(page) => (
          <>
            <DataTable columns={columns} rows={page.items} keyOf={({ id }) => id} />
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
      {admin && <OpenInvitations />}
    </MembersTabs>
  );
}
