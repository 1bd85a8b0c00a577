import { Anchor } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import {
  keepPreviousData,
  useMutation,
  useQuery,
  useQueryClient,
  type Query,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { createElement, useEffect } from 'react';
import { useSession } from '../session/session';
import { callTool, readTool, type Input, type Output, type Reply, type ToolName } from './client';

/** Reads from the current workspace. While a new page or filter loads, the last result stays. */
export function useRead<Name extends ToolName>(
  tool: Name,
  params: Input<Name>,
  enabled = true,
): UseQueryResult<Output<Name>> {
  const { slug } = useSession().workspace;
  return useQuery({
    queryKey: [tool, slug, params],
    queryFn: () => readTool(tool, params, slug),
    enabled,
    placeholderData: keepPreviousData,
  });
}

/** Changes something in the current workspace, reports a refusal or a hold, and refreshes what is shown. */
export function useChange<Name extends ToolName>(
  tool: Name,
  onDone?: (result: Output<Name>) => void,
): UseMutationResult<Reply<Output<Name>>, Error, Input<Name>> {
  const { slug } = useSession().workspace;
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (params: Input<Name>) => callTool(tool, params, slug),
    onSuccess: (reply) => {
      if (reply.status === 'done') onDone?.(reply.data);
      else if (reply.status === 'running') notifications.show({ message: 'Started.' });
      else {
        const message = createElement(Anchor<'a'>, { href: reply.held.url, inherit: true }, 'See where it stands');
        notifications.show({ title: 'Sent for approval.', message, autoClose: 10_000 });
      }
    },
    onError: (error) => notifications.show({ color: 'red', title: 'Not done', message: error.message }),
    onSettled: () => queries.invalidateQueries(),
  });
}

const APPROVAL_READS: readonly unknown[] = ['held_search', 'proposal_search', 'proposal_show'] satisfies ToolName[];
const APPROVALS = { predicate: ({ queryKey }: Query): boolean => APPROVAL_READS.includes(queryKey[0]) };
const SOLUTIONS = { predicate: ({ queryKey }: Query): boolean => /^(solution|workflow)_/.test(String(queryKey[0])) };
const READS_BY_TOPIC: Partial<Record<string, typeof APPROVALS>> = { approval: APPROVALS, solution: SOLUTIONS };

/** Looks again whenever the server says that an approval, an exec, a solution or someone's access has changed. */
export function useLiveUpdates(): void {
  const queries = useQueryClient();
  useEffect(() => {
    let source: EventSource | undefined;
    // A browser allows a site only six connections, so a tab in the background gives its own back.
    const follow = (): void => {
      source?.close();
      if (document.hidden) return;
      source = new EventSource('/api/v1/live');
      source.onopen = () => void queries.invalidateQueries(APPROVALS);
      source.onmessage = ({ data }: MessageEvent<string>) => {
        const { topic } = JSON.parse(data) as { topic: string };
        void queries.invalidateQueries(READS_BY_TOPIC[topic]);
      };
    };
    // A browser gives a stream up for good once it is refused, as it is while the database is away.
    const revive = setInterval(() => source?.readyState === EventSource.CLOSED && follow(), 3000);
    follow();
    document.addEventListener('visibilitychange', follow);
    return () => {
      clearInterval(revive);
      document.removeEventListener('visibilitychange', follow);
      source?.close();
    };
  }, [queries]);
}
