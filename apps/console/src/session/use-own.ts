import { notifications } from '@mantine/notifications';
import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';

/** Does something that concerns the person and no workspace, reports a failure, and refreshes what is shown. */
export function useOwn<Given = void>(
  act: (given: Given) => Promise<unknown>,
): UseMutationResult<unknown, Error, Given> {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: act,
    onError: ({ name, message }) =>
      notifications.show({
        color: 'red',
        title: 'Not done',
        message: name === 'NotAllowedError' ? 'No passkey was used.' : message,
      }),
    onSettled: () => queries.invalidateQueries(),
  });
}
