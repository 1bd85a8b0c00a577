import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { When } from '../parts/when';
import type { Connection } from './setup';

export function HealthNote({ health, lead }: { health: NonNullable<Connection['health']>; lead?: string }): ReactNode {
  const verdict = health.ok ? 'It works' : 'It does not work';
  return (
    <Alert color={health.ok ? 'teal' : 'orange'} title={lead ? `${lead}. ${verdict}.` : verdict} className="value">
      {health.detail} (<When time={health.at} />)
    </Alert>
  );
}
