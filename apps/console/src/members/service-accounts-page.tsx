import { Anchor, Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { GrantTable } from '../connect/grant-table';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable, type Column } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { FormDialog } from '../session/form';
import { useHasRole, useSession } from '../session/session';
import { MemberField } from './member-field';
import { MembersTabs } from './members-tabs';
import { NewToken, RotateToken } from './service-tokens';

type Account = Output<'member_search'>['items'][number];

const ROLES = ['viewer', 'member', 'builder', 'admin'] as const;

function Responsible({ account }: { account: Account }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const set = useChange('service_account_set', close);
  return (
    <>
      <Anchor component="button" inherit onClick={open}>
        {account.responsible}
      </Anchor>
      <FormDialog
        {...{ title: 'Hand it over', action: 'Save', opened, onClose: close, busy: set.isPending }}
        onSubmit={(fields) => set.mutate({ service_account: account.id, responsible: fields.text('responsible') })}
      >
        <MemberField name="responsible" label="Responsible person" />
      </FormDialog>
    </>
  );
}

export function ServiceAccountsPage(): ReactNode {
  const admin = useHasRole('admin');
  const { person } = useSession();
  const [page, setPage] = useState(1);
  const accounts = useRead('member_search', { kind: 'service_account', page });
  const [opened, { open, close }] = useDisclosure();
  const create = useChange('service_account_create', close);
  const archive = useChange('member_archive');

  const columns: Column<Account>[] = [
    { head: 'Name', cell: ({ name }) => name },
    { head: 'Role', cell: ({ role }) => role },
    { head: 'Groups', cell: ({ groups }) => groups.join(', ') },
    { head: 'Responsible', cell: (account) => (admin ? <Responsible account={account} /> : account.responsible) },
    {
      head: '',
      align: 'right',
      cell: ({ id, name }) =>
        admin && (
          <Group gap={4} justify="flex-end" wrap="nowrap">
            <NewToken account={name ?? id} />
            <ConfirmButton
              label="Remove"
              question="Its tokens end at once."
              onConfirm={() => archive.mutate({ member: id })}
            />
          </Group>
        ),
    },
  ];

  return (
    <MembersTabs
      intro="A program's held calls go to its responsible person."
      actions={admin && <Button onClick={open}>New service account</Button>}
    >
      <Loaded query={accounts}>
        {(found) =>
          found.total_count === 0 ? (
            <Empty title="No service accounts" />
          ) : (
            <>
              <DataTable columns={columns} rows={found.items} keyOf={({ id }) => id} />
              <Pager of={found} onChange={setPage} />
            </>
          )
        }
      </Loaded>
      <GrantTable
        title="Tokens"
        kind="connected"
        keyword=".service.invalid"
        action={({ id }) => <RotateToken grant={id} />}
      />
      <FormDialog
        {...{ title: 'New service account', action: 'Create', opened, onClose: close, busy: create.isPending }}
        onSubmit={(fields) =>
          create.mutate({
            name: fields.text('name'),
            role: ROLES.find((role) => role === fields.text('role')),
            responsible: fields.text('responsible'),
          })
        }
      >
        <TextInput name="name" label="Name" placeholder="nightly-import" required data-autofocus />
        <NativeSelect name="role" label="Role" data={ROLES} defaultValue="member" />
        <MemberField name="responsible" label="Responsible person" initial={person.email} />
      </FormDialog>
    </MembersTabs>
  );
}
