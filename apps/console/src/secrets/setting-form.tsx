import { SegmentedControl, SimpleGrid, Stack, Textarea, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange } from '../api/hooks';
import { Form, type Fields } from '../session/form';
import { useOwn } from '../session/use-own';
import { allConfirmed, HostConfirmation } from './host-confirmation';
import { SecretInput } from './secret-input';
import { useSeal } from './use-seal';

export type Setting = Output<'app_setting_search'>['items'][number];

/** People paste whole URLs, and in any letter case. */
function hostsIn(text: string): string[] {
  const hosts = text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((typed) => URL.parse(`https://${typed.replace(/^https?:\/\//i, '')}`)?.host ?? typed);
  return [...new Set(hosts)];
}

export function SettingForm({
  app,
  setting,
  onSaved,
}: {
  app: string;
  setting: Setting;
  onSaved: () => void;
}): ReactNode {
  const { name } = setting;
  const [kind, setKind] = useState(setting.kind === 'secret' ? 'Secret' : 'Plain');
  const [value, setValue] = useState(setting.value ?? '');
  const [typedHosts, setTypedHosts] = useState(setting.hosts?.join(', ') ?? '');
  const [confirmed, setConfirmed] = useState<string[]>([]);
  const [place, setPlace] = useState(setting.parameter === undefined ? 'header' : 'parameter');
  const hosts = hostsIn(typedHosts);
  const seal = useSeal();
  const set = useChange('app_setting_set', () => {
    notifications.show({ message: `${name} is set.` });
    onSaved();
  });
  const save = useOwn(async (fields: Fields) => {
    if (kind === 'Plain') return set.mutate({ app, name, value });
    if (!allConfirmed(hosts, confirmed)) throw new Error('Confirm each host, or take it off the list.');
    const sentIn = hosts.length > 0 && { [place]: fields.text('place') };
    set.mutate({ app, ...(await seal(name, value, hosts)), ...sentIn });
  });

  return (
    <Form action="Save" busy={save.isPending || set.isPending} onSubmit={save.mutate}>
      <SegmentedControl aria-label="Kind" data={['Secret', 'Plain']} value={kind} onChange={setKind} maw={220} />
      {kind === 'Plain' ? (
        <Textarea
          label="Value"
          description="The app, its previews and agents can read it."
          value={value}
          onChange={(event) => setValue(event.target.value)}
        />
      ) : (
        <Stack gap="sm">
          <SecretInput label="Value" value={value} onChange={setValue} />
          <TextInput
            label="Hosts"
            description="Where the app may send it. A webhook's signing secret needs none."
            placeholder="api.example.com"
            value={typedHosts}
            onChange={(event) => setTypedHosts(event.target.value)}
          />
          {hosts.length > 0 && (
            <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: 'end' }}>
              <TextInput
                name="place"
                label="Sent in"
                defaultValue={setting.parameter ?? setting.header ?? 'Authorization'}
                required
              />
              <SegmentedControl
                aria-label="Part of the request"
                data={[
                  { value: 'header', label: 'Header' },
                  { value: 'parameter', label: 'Query parameter' },
                ]}
                value={place}
                onChange={setPlace}
              />
            </SimpleGrid>
          )}
          <HostConfirmation hosts={hosts} confirmed={confirmed} onChange={setConfirmed} />
        </Stack>
      )}
    </Form>
  );
}
