import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';

export type ListedApp = Output<'app_public_search'>['items'][number];

const LABELS = { tools: 'Calls', settings: 'Needs', schedules: 'Runs', webhooks: 'Hears from' } as const;

/** What an app asks of the workspace that installs it. */
export function Needs({ of }: { of: ListedApp }): ReactNode {
  return (['tools', 'settings', 'schedules', 'webhooks'] as const).map(
    (kind) =>
      of[kind].length > 0 && (
        <Text key={kind} size="xs" c="dimmed" className="value">
          {LABELS[kind]} {of[kind].join(', ')}
        </Text>
      ),
  );
}
