import { Button, NativeSelect, Textarea, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable, type Column } from '../parts/data-table';
import { Pager } from '../parts/paging';
import { When } from '../parts/when';
import { FormDialog } from '../session/form';
import { ROLES, useSession } from '../session/session';

type Invitation = Output<'invitation_search'>['items'][number];

/** People paste from a mail program, so of `Name <address>` only the address is kept. */
const addressesIn = (text: string): string[] =>
  text
    .replace(/("[^"]*"|[^,;\n<>])*<([^>]*)>/g, ' $2 ')
    .split(/[\s,;]+/)
    .filter(Boolean);

export function Invite(): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const roles = ROLES.slice(0, ROLES.indexOf(useSession().workspace.role) + 1);
  const invite = useChange('member_invite', ({ invitations }) => {
    const failed = invitations.filter(({ outcome }) => outcome === 'not_sent').map(({ email }) => email);
    if (failed.length > 0)
      notifications.show({
        color: 'red',
        title: 'Invited, but not mailed',
        message: failed.join(', '),
        autoClose: false,
      });
    close();
  });
  return (
    <>
      <Button onClick={open}>Invite</Button>
      <FormDialog
        {...{ title: 'Invite people', action: 'Send invitations', opened, onClose: close, busy: invite.isPending }}
        onSubmit={(fields) =>
          invite.mutate({
            emails: addressesIn(fields.text('emails')),
            role: roles.find((role) => role === fields.text('role')) ?? 'viewer',
          })
        }
      >
        <Textarea
          name="emails"
          label="Email addresses"
          description="With commas or new lines between."
          rows={4}
          required
          data-autofocus
        />
        <NativeSelect name="role" label="Role" data={roles} defaultValue="member" />
      </FormDialog>
    </>
  );
}

export function OpenInvitations(): ReactNode {
  const [page, setPage] = useState(1);
  const found = useRead('invitation_search', { page }).data;
  const revoke = useChange('invitation_revoke');
  if (!found?.total_count) return null;

  const columns: Column<Invitation>[] = [
    { head: 'Address', cell: ({ email }) => email },
    { head: 'Role', cell: ({ role }) => role },
    { head: 'Invited by', cell: ({ invited_by }) => invited_by },
    { head: 'Expires', cell: ({ expires_at }) => <When time={expires_at} /> },
    {
      head: '',
      align: 'right',
      cell: ({ id, email }) => (
        <ConfirmButton
          label="Withdraw"
          question={`${email} can then no longer join.`}
          onConfirm={() => revoke.mutate({ invitation: id })}
        />
      ),
    },
  ];
  return (
    <>
      <Title order={2} size="h4" mt="md">
        Invited
      </Title>
      <DataTable columns={columns} rows={found.items} keyOf={({ id }) => id} />
      <Pager of={found} onChange={setPage} />
    </>
  );
}
