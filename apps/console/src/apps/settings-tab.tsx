import { Badge, Button, Code, Group, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import type { Setting } from '../secrets/setting-form';
import { FormDialog } from '../session/form';
import { Section } from '../session/section';
import { useHasRole } from '../session/session';
import type { TabProps } from './branch-choice';

function Holds({ set, kind, value, hosts = [], header, parameter }: Setting): ReactNode {
  if (!set) return <Badge color="orange">Not set</Badge>;
  if (kind === 'plain') return <span className="value">{value}</span>;
  const place = header === undefined ? `the parameter ${parameter ?? ''}` : `the header ${header}`;
  return (
    <Text size="sm" c="dimmed">
      {hosts.length > 0 ? `A secret, sent in ${place} to ${hosts.join(', ')}` : 'A secret that is sent nowhere'}
    </Text>
  );
}

function Account({ account }: Pick<TabProps['app'], 'account'>): ReactNode {
  if (!account) return null;
  return (
    <Section
      title="Tools"
      intro={`Production calls these as ${account.email}, which reaches what its groups do. ${account.responsible} answers its held calls.`}
    >
      <Group gap="xs">
        {account.tools.map((tool) => (
          <Code key={tool}>{tool}</Code>
        ))}
      </Group>
    </Section>
  );
}

export function SettingsTab({ app: { name: app, account } }: TabProps): ReactNode {
  const [page, setPage] = useState(1);
  const [adding, dialog] = useDisclosure();
  const navigate = useNavigate();
  const archive = useChange('app_setting_archive');
  const rotate = useChange('app_secret_rotate', () => notifications.show({ message: 'The app has a new key.' }));
  const pathOf = (name: string): string => `/apps/${encodeURIComponent(app)}/settings/${name}`;
  return (
    <Stack>
      <Group justify="flex-end">
        {useHasRole('owner') && (
          <ConfirmButton
            label="Replace signing key"
            question="What the app has signed with APP_SECRET, such as its own sessions, stops working."
            onConfirm={() => rotate.mutate({ app })}
          />
        )}
        <Button onClick={dialog.open}>Add a setting</Button>
      </Group>
      <FormDialog
        {...{ title: 'Add a setting', action: 'Continue', busy: false, opened: adding, onClose: dialog.close }}
        onSubmit={(fields) => void navigate(pathOf(fields.text('name').toUpperCase()))}
      >
        <TextInput
          name="name"
          label="Name on env"
          placeholder="MAIL_API_KEY"
          pattern="[A-Za-z]\w*"
          required
          data-autofocus
        />
      </FormDialog>
      <Loaded query={useRead('app_setting_search', { app, page })}>
        {(found) =>
          found.total_count === 0 ? (
            <Empty title="No settings" hint="An app finds its settings on env, and of a secret only a placeholder." />
          ) : (
            <>
              <DataTable
                rows={found.items}
                keyOf={({ name }) => name}
                columns={[
                  { head: 'Name', cell: ({ name }) => <Code>{name}</Code> },
                  { head: 'Holds', cell: (setting) => <Holds {...setting} /> },
                  { head: 'For', cell: ({ description }) => description },
                  {
                    head: '',
                    align: 'right',
                    cell: ({ name, set }) => (
                      <Group gap="xs" justify="flex-end" wrap="nowrap">
                        <Button component={Link} to={pathOf(name)} size="compact-sm" variant="subtle">
                          {set ? 'Change' : 'Set'}
                        </Button>
                        {set && (
                          <ConfirmButton
                            label="Remove"
                            question={`The app no longer has ${name}.`}
                            onConfirm={() => archive.mutate({ app, name })}
                          />
                        )}
                      </Group>
                    ),
                  },
                ]}
              />
              <Pager of={found} onChange={setPage} />
            </>
          )
        }
      </Loaded>
      <Account account={account} />
    </Stack>
  );
}
