import { Avatar, Button, Group, Menu, Modal, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Check, ChevronDown, KeyRound, Lock, LogOut, Mail, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { signOnPath } from './awaiting';
import { NewWorkspace } from './new-workspace';
import { signOut, useSession } from './session';

/** @param compact Leaves out the choice of workspace. */
export function AccountMenu({ compact }: { compact?: boolean }): ReactNode {
  const { person, account, workspace, workspaces, switchTo } = useSession();
  const [creating, creation] = useDisclosure();
  const navigate = useNavigate();
  const enter = (slug: string): void => {
    creation.close();
    void navigate('/');
    switchTo(slug);
  };

  return (
    <Group gap="xs" wrap="nowrap">
      <Menu position="bottom-end" width={240}>
        <Menu.Target>
          <Button
            display={compact ? 'none' : undefined}
            variant="default"
            size="compact-md"
            fz="sm"
            maw="42vw"
            rightSection={<ChevronDown size={14} />}
          >
            {workspace.name}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>Workspaces</Menu.Label>
          {workspaces.map(({ slug, name, archived }) => (
            <Menu.Item
              key={slug}
              onClick={() => enter(slug)}
              rightSection={slug === workspace.slug && <Check size={14} />}
            >
              {name}
              {archived && ' (archived)'}
            </Menu.Item>
          ))}
          {account.awaiting_sign_on.map((slug) => (
            <Menu.Item
              key={slug}
              component="a"
              href={signOnPath(slug)}
              onClick={() => switchTo(slug)}
              rightSection={<Lock size={14} />}
            >
              {slug}
            </Menu.Item>
          ))}
          {account.invitations.map(({ id, workspace_name }) => (
            <Menu.Item key={id} component={Link} to="/account" rightSection={<Mail size={14} />}>
              {workspace_name} (invited)
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item leftSection={<Plus size={14} />} onClick={creation.open} disabled={!account.owns_account}>
            New workspace
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Menu position="bottom-end">
        <Menu.Target>
          <UnstyledButton aria-label="Account">
            <Avatar name={person.name ?? person.email} color="indigo" size={32} />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>
            {person.email} · {workspace.role}
          </Menu.Label>
          <Menu.Item leftSection={<KeyRound size={14} />} component={Link} to="/account">
            Passkeys and invitations
          </Menu.Item>
          <Menu.Item leftSection={<LogOut size={14} />} onClick={() => signOut(false)}>
            Sign out
          </Menu.Item>
          <Menu.Item leftSection={<LogOut size={14} />} onClick={() => signOut(true)}>
            Sign out everywhere
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Modal opened={creating} onClose={creation.close} title="New workspace">
        <NewWorkspace onCreated={enter} />
      </Modal>
    </Group>
  );
}
