import { Anchor, Group, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { ChevronLeft } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link } from 'react-router';
import { screenPath, usePlace, type Screen } from './place';

/** A page's title. It takes the focus, so that a keyboard and a screen reader go on from the new page. */
export function Heading({
  title,
  description,
  parent,
  children,
}: Pick<Screen, 'title' | 'description' | 'parent'> & { children?: ReactNode }): ReactNode {
  const { label, home } = usePlace();
  const heading = useRef<HTMLHeadingElement>(null);
  useDocumentTitle(`${title} · ${label}`);
  useEffect(() => {
    window.scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <Group justify="space-between" align="flex-end">
      <div>
        {parent && (
          <Anchor
            component={Link}
            to={screenPath(home, parent.screen)}
            size="sm"
            c="dimmed"
            display="inline-flex"
            ml={-4}
          >
            <ChevronLeft size={16} style={{ marginTop: 2 }} />
            {parent.label}
          </Anchor>
        )}
        <Title order={1} size="h2" ref={heading} tabIndex={-1} className="run-title">
          <bdi>{title}</bdi>
        </Title>
        {description && (
          <Text c="dimmed" size="sm" mt={4}>
            {description}
          </Text>
        )}
      </div>
      {children}
    </Group>
  );
}
