import { Alert, Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

interface Outcome {
  readonly status: string;
  readonly held?: { readonly url: string };
}

/** Says that a change waits for someone's answer, if it does, and leads to it. */
export function SentForApproval({ reply }: { reply: Outcome | undefined }): ReactNode {
  if (!reply?.held) return null;
  return (
    <Alert color="orange" title="Sent for approval">
      Nothing has changed yet.{' '}
      <Anchor component={Link} to={new URL(reply.held.url).pathname} inherit>
        See the request
      </Anchor>
    </Alert>
  );
}
