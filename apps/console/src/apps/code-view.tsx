import { Anchor, Box, Code } from '@mantine/core';
import type { ReactNode } from 'react';

const TINTS: Record<string, string> = { '+': 'teal', '-': 'red', '@': 'blue' };

/** Added and removed lines. Long ones wrap, so that nothing sits out of sight. */
export function Patch({ patch }: { patch: string }): ReactNode {
  return (
    <Box mt="xs" ff="monospace" fz="xs" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
      {patch.split('\n').map((line, index) => {
        const tint = TINTS[line.charAt(0)];
        return (
          <Box key={index} px="xs" bg={tint && `var(--mantine-color-${tint}-light)`}>
            {line}
          </Box>
        );
      })}
    </Box>
  );
}

export function SiteLink({ url }: { url: string }): ReactNode {
  return (
    <Anchor href={url} target="_blank" rel="noreferrer" size="sm" style={{ overflowWrap: 'anywhere' }}>
      {url}
    </Anchor>
  );
}

export function Commit({ id }: { id: string }): ReactNode {
  return <Code title={id}>{id.slice(0, 8)}</Code>;
}
