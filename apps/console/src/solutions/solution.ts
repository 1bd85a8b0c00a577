import { notifications } from '@mantine/notifications';
import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { readTool, type Input, type Output, type ToolName } from '../api/client';
import { useRead } from '../api/hooks';
import { useSession } from '../session/session';

export type Solution = Output<'solution_show'>;
export type Kind = NonNullable<Input<'solution_map'>['kind']>;

export interface TabProps {
  readonly solution: Solution;
}

export interface NamedEdit {
  readonly tool: string;
  readonly params: Record<string, unknown>;
}

export const pathOf = (solution: string): string => `/solutions/${encodeURIComponent(solution)}`;

export const edit = <Name extends ToolName>(tool: Name, params: Omit<Input<Name>, 'edit'>): NamedEdit => ({
  tool,
  params,
});

/** Saves a person's change as a version, through an edit that is open for no longer than that takes. */
export function useEdits(
  { name: solution }: Solution,
  onSaved?: () => void,
): UseMutationResult<void, Error, NamedEdit[]> {
  const { slug } = useSession().workspace;
  const queries = useQueryClient();
  return useMutation({
    async mutationFn(edits) {
      const { edit: id } = await readTool('solution_edit_begin', { solution }, slug);
      try {
        await readTool('solution_edit_apply', { edit: id, edits }, slug);
        await readTool('solution_edit_commit', { edit: id }, slug);
      } catch (error) {
        await readTool('solution_edit_rollback', { edit: id }, slug);
        throw error;
      }
    },
    onSuccess: () => onSaved?.(),
    onError: ({ message }) =>
      notifications.show({
        color: 'red',
        title: 'Not saved',
        message: message.replace(/^edits\[.*?staged\. /, ''),
        autoClose: 12_000,
      }),
    onSettled: () => queries.invalidateQueries(),
  });
}

/** The names of a solution's parts of one kind, to suggest. */
export function useNames({ name: solution }: Solution, kind: Kind): string[] {
  return useRead('solution_map', { solution, kind }).data?.[`${kind}s`].map(({ name }) => name) ?? [];
}

export function useObjects(): Output<'object_search'>['items'] {
  return useRead('object_search', { per_page: 100 }).data?.items ?? [];
}
