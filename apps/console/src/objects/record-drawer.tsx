import { Drawer, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { Loaded } from '../parts/loaded';
import { titleOf, useMay, type ObjectDetails } from './object';
import { RecordForm } from './record-form';
import { VersionTimeline } from './version-timeline';

export const NEW_RECORD = 'new';

interface DrawerProps {
  readonly object: ObjectDetails;
  readonly id: string;
  readonly onClose: () => void;
}

const LOOK = { opened: true, position: 'right', size: 'lg', styles: { title: { fontWeight: 600 } } } as const;

function ExistingRecord({ object, id, onClose }: DrawerProps): ReactNode {
  const may = useMay(object);
  const uri = `remit://records/${encodeURIComponent(object.name)}/${encodeURIComponent(id)}`;
  // The latest version, unlike record_show, also serves an archived record.
  const latest = useRead('version_show', { uri });
  const revert = useChange('record_revert');
  const title = latest.data ? titleOf({ id, ...latest.data }, object.dimensions) : object.name;
  return (
    <Drawer {...LOOK} title={title} onClose={onClose}>
      <Loaded query={latest}>
        {({ version: current, values, action }) => {
          const archived = action === 'archive';
          const run = (version: number): void =>
            revert.mutate({ object: object.name, id, version, expected_version: current });
          return (
            <Tabs defaultValue={archived ? 'history' : 'values'}>
              <Tabs.List mb="md">
                <Tabs.Tab value="values" disabled={archived}>
                  Values
                </Tabs.Tab>
                <Tabs.Tab value="history">History</Tabs.Tab>
              </Tabs.List>
              <Tabs.Panel value="values">
                <RecordForm object={object} row={{ id, version: current, values }} onDone={onClose} />
              </Tabs.Panel>
              <Tabs.Panel value="history">
                <VersionTimeline
                  uri={uri}
                  revert={may(archived ? 'archive' : 'update') ? { current, archived, run } : undefined}
                />
              </Tabs.Panel>
            </Tabs>
          );
        }}
      </Loaded>
    </Drawer>
  );
}

export function RecordDrawer(props: DrawerProps): ReactNode {
  const { object, id, onClose } = props;
  if (id !== NEW_RECORD) return <ExistingRecord {...props} />;
  return (
    <Drawer {...LOOK} title={`New ${object.name}`} onClose={onClose}>
      <RecordForm object={object} onDone={onClose} />
    </Drawer>
  );
}
