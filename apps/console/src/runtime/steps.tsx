import { Group, Stack, Text, ThemeIcon } from '@mantine/core';
import { Check, Clock, FlaskConical, Minus, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { humanized } from './formats';
import type { Run } from './place';
import { RecordDiff } from './record-diff';

const OUTCOMES: Record<Run['steps'][number]['outcome'], readonly [words: string, color: string, icon: LucideIcon]> = {
  done: ['done', 'teal', Check],
  approved: ['approved', 'teal', Check],
  not_met: ['not met', 'gray', Minus],
  waiting: ['waiting', 'orange', Clock],
  rejected: ['rejected', 'red', X],
  failed: ['failed', 'red', X],
  cancelled: ['cancelled', 'gray', X],
  dry_run: ['dry run', 'blue', FlaskConical],
};

export function Steps({ steps }: Pick<Run, 'steps'>): ReactNode {
  return (
    <Stack gap="xs" component="ol" p={0} m={0}>
      {steps.map(({ name, type, outcome, message, note, diff }, nth) => {
        const [words, color, Icon] = OUTCOMES[outcome];
        return (
          <Group key={nth} component="li" gap="xs" align="flex-start" wrap="nowrap">
            <ThemeIcon size={20} radius="xl" variant="light" color={color}>
              <Icon size={12} />
            </ThemeIcon>
            <Stack gap={4} flex={1} miw={0}>
              <Text size="sm" fw={500}>
                {humanized(name)}{' '}
                <Text span inherit fw={400} c="dimmed">
                  · {type === 'condition' && outcome === 'done' ? 'met' : words}
                </Text>
              </Text>
              {[message, note].filter(Boolean).map((text) => (
                <Text key={text} size="sm" c="dimmed" className="value">
                  {text}
                </Text>
              ))}
              {diff && <RecordDiff changes={diff} />}
            </Stack>
          </Group>
        );
      })}
    </Stack>
  );
}
