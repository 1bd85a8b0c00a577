import type { ReactNode } from 'react';
import { useChange } from '../api/hooks';
import { VersionTimeline } from '../objects/version-timeline';
import type { TabProps } from './solution';

export function VersionsTab({ solution: { name: solution, version: current } }: TabProps): ReactNode {
  const revert = useChange('solution_revert');
  const run = (version: number): void => revert.mutate({ solution, version });
  return (
    <VersionTimeline
      uri={`remit://solutions/${encodeURIComponent(solution)}`}
      revert={{ current, archived: false, run }}
    />
  );
}
