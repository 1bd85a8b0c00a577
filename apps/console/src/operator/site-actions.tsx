import { Button, Group, Textarea, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange } from '../api/hooks';
import { FormDialog } from '../session/form';

type Site = Output<'operator_site_search'>['items'][number];

const SMALL = { size: 'compact-sm', variant: 'subtle' } as const;
const LIMITS = [
  ['memory_mb', 'Memory, MB', '512'],
  ['seconds', 'Seconds without yielding', '10'],
  ['requests_per_minute', 'Requests a minute', 'No limit'],
] as const;

function Limits({ slug, name, limits }: Site): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const set = useChange('app_limits_set', close);
  return (
    <>
      <Button {...SMALL} onClick={open}>
        Limits
      </Button>
      <FormDialog
        {...{ title: `Limits of ${name}`, action: 'Save', opened, onClose: close, busy: set.isPending }}
        onSubmit={(form) => {
          const given = LIMITS.flatMap(([limit]) =>
            form.text(limit) ? [[limit, Number(form.text(limit))] as const] : [],
          );
          set.mutate({ slug, app: name, ...Object.fromEntries(given) });
        }}
      >
        {LIMITS.map(([limit, label, usual]) => (
          <TextInput
            key={limit}
            type="number"
            name={limit}
            label={label}
            placeholder={usual}
            defaultValue={limits[limit]}
          />
        ))}
      </FormDialog>
    </>
  );
}

function TakeDown({ kind, slug, name }: Site): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const [app, artifact] = [useChange('app_takedown', close), useChange('artifact_takedown', close)];
  const takeDown = (reason: string): void =>
    kind === 'app' ? app.mutate({ slug, app: name, reason }) : artifact.mutate({ slug, artifact: name, reason });
  return (
    <>
      <Button {...SMALL} color="red" onClick={open}>
        Take down
      </Button>
      <FormDialog
        {...{ title: `Take ${name} down`, action: 'Take down', opened, onClose: close }}
        busy={app.isPending || artifact.isPending}
        onSubmit={(form) => takeDown(form.text('reason'))}
      >
        <Textarea label="Reason" description="Its workspace is shown this." name="reason" required rows={3} />
      </FormDialog>
    </>
  );
}

function Reinstate({ kind, slug, name }: Site): ReactNode {
  const [app, artifact] = [useChange('app_reinstate'), useChange('artifact_reinstate')];
  const reinstate = (): void =>
    kind === 'app' ? app.mutate({ slug, app: name }) : artifact.mutate({ slug, artifact: name });
  return (
    <Button {...SMALL} onClick={reinstate}>
      Reinstate
    </Button>
  );
}

export function SiteActions({ site }: { site: Site }): ReactNode {
  return (
    <Group gap={4} justify="flex-end" wrap="nowrap">
      {site.kind === 'app' && <Limits {...site} />}
      {site.taken_down === null ? <TakeDown {...site} /> : <Reinstate {...site} />}
    </Group>
  );
}
