import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { readTool } from '../api/client';
import { useRead } from '../api/hooks';
import { Queue } from '../parts/queue';
import { useSession } from '../session/session';

/** The published solutions in which a workflow waits for this person's answer. */
export function useInboxes(): { to: string; label: string; count: number }[] {
  const { slug } = useSession().workspace;
  const published = (useRead('solution_search', { per_page: 100 }).data?.items ?? []).flatMap(
    ({ name, label, environments }) => {
      const url = environments.find((environment) => environment.name === 'production')?.url;
      return url ? { name, label: label ?? name, to: `${new URL(url).pathname}/inbox` } : [];
    },
  );
  const found = useQueries({
    queries: published.map(({ name }) => {
      const search = { solution: name, environment: 'production', inbox: 'to_answer', per_page: 1 } as const;
      return {
        queryKey: ['workflow_run_search', slug, search],
        queryFn: () => readTool('workflow_run_search', search, slug),
      };
    }),
  });
  return published
    .map((solution, index) => ({ ...solution, count: found[index]?.data?.total_count ?? 0 }))
    .filter(({ count }) => count > 0);
}

export function SolutionInboxes(): ReactNode {
  return useInboxes().map(({ to, label, count }) => (
    <Queue key={to} to={to} count={count} one={`request in ${label}`} many={`requests in ${label}`} />
  ));
}
