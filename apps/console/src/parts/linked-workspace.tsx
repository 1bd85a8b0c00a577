import { useEffect, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useSession } from '../session/session';
import { Empty } from './empty';

/** A link names its workspace, so that a secret is never typed into a namesake in another. */
export function LinkedWorkspace({ children }: { children: ReactNode }): ReactNode {
  const [query] = useSearchParams();
  const { workspace, workspaces, switchTo } = useSession();
  const wanted = query.get('workspace') ?? workspace.slug;
  const isMine = workspaces.some(({ slug }) => slug === wanted);
  useEffect(() => {
    if (isMine && wanted !== workspace.slug) switchTo(wanted);
  }, [isMine, wanted, workspace.slug, switchTo]);
  if (!isMine) return <Empty title="This link is for another workspace" />;
  return wanted === workspace.slug && children;
}
