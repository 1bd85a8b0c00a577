import { Badge, Button, Card, Group, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Dimensions } from './dimensions';
import { pathOf, useMay, type ObjectDetails } from './object';
import { ObjectPermissions } from './permissions';
import { Records } from './records';
import { VersionTimeline } from './version-timeline';
import { ViewRows } from './view-rows';

interface Section {
  readonly path: string;
  readonly label: string;
  readonly content: ReactNode;
}

function sectionsOf(object: ObjectDetails): Section[] {
  const history = (
    <Card maw={760}>
      <VersionTimeline uri={`remit://objects/${encodeURIComponent(object.name)}`} />
    </Card>
  );
  const forDesigners = [
    { path: 'permissions', label: 'Permissions', content: <ObjectPermissions object={object} /> },
    { path: 'history', label: 'Design history', content: history },
  ];
  return [
    { path: 'records', label: 'Records', content: <Records object={object} /> },
    ...object.views.map((view) => ({
      ...{ path: `view:${view.name}`, label: view.name },
      content: <ViewRows key={view.name} view={view} />,
    })),
    { path: 'dimensions', label: 'Dimensions', content: <Dimensions object={object} /> },
    ...(object.access.design ? forDesigners : []),
  ];
}

function ObjectSections({ object, section }: { object: ObjectDetails; section: string }): ReactNode {
  const navigate = useNavigate();
  const may = useMay(object);
  const sections = sectionsOf(object);
  const query = `?object=${encodeURIComponent(object.name)}`;
  const actions = (
    <Group gap="xs">
      {object.stewards !== null && <Badge color="orange">Stewarded by {object.stewards}</Badge>}
      {(may('create') || may('update')) && (
        <Button component={Link} to={`/import${query}`} variant="default">
          Import
        </Button>
      )}
      <Button component={Link} to={`/export${query}`} variant="default">
        Export
      </Button>
    </Group>
  );
  return (
    <Page wide title={object.label ?? object.name} intro={object.description} actions={actions}>
      <Tabs
        value={section}
        onChange={(path) => void navigate(`${pathOf(object.name)}/${encodeURIComponent(path ?? '')}`)}
      >
        <Tabs.List>
          {sections.map(({ path, label }) => (
            <Tabs.Tab key={path} value={path}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
      </Tabs>
      {sections.find(({ path }) => path === section)?.content ?? <Empty title="There is no such page" />}
    </Page>
  );
}

export function ObjectPage(): ReactNode {
  const { name = '', section = 'records' } = useParams();
  const object = useRead('object_show', { object: name });
  return (
    <Loaded query={object}>
      {(details) => <ObjectSections key={details.name} object={details} section={section} />}
    </Loaded>
  );
}
