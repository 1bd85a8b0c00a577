import { Avatar, Button, Group, Menu, Modal, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Check, ChevronDown, LogOut, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { readTool } from '../api/client';
import { NewWorkspace } from './new-workspace';
import { useSession } from './session';

function signOut(everywhere: boolean): void {
  void readTool('user_logout', { everywhere }).then(() => window.location.assign('/sign-in'));
}

export function AccountMenu(): ReactNode {
  const { person, workspace, workspaces, switchTo } = useSession();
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
          <Button variant="default" size="compact-md" fz="sm" maw="42vw" rightSection={<ChevronDown size={14} />}>
            {workspace.name}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>Workspaces</Menu.Label>
          {workspaces.map(({ slug, name }) => (
            <Menu.Item
              key={slug}
              onClick={() => enter(slug)}
              rightSection={slug === workspace.slug && <Check size={14} />}
            >
              {name}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item leftSection={<Plus size={14} />} onClick={creation.open}>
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
