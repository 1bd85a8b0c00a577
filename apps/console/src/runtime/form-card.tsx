import { Card, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router';
import { ActionForm } from './action-form';
import { screenPath, usePlace, type Offer, type Run, type Screen } from './place';

/** A form on a screen. The address can fill in its fields, as a list of related records does for its parent. */
export function FormCard({ action, title, screen }: { action: Offer; title?: string; screen: Screen }): ReactNode {
  const { home } = usePlace();
  const navigate = useNavigate();
  const [preset] = useSearchParams();
  const arrived = useLocation().key === 'default';
  const [round, setRound] = useState(0);
  const alone = screen.components.length === 1;
  const list = screen.parent && screenPath(home, screen.parent.screen);

  const onDone = ({ record }: Run, next: string | undefined): void => {
    const to = next !== undefined && (record !== undefined || !list) ? screenPath(home, next, record) : list;
    if (alone && to) void navigate(to, { replace: true });
    else setRound(round + 1);
  };
  const leave = (): void => void (arrived ? navigate(list ?? home) : navigate(-1));
  return (
    <Card p="lg">
      {title && (
        <Title order={2} size="h5" mb="md">
          {title}
        </Title>
      )}
      <ActionForm
        key={round}
        action={action.name}
        record={action.on_record ? screen.record : undefined}
        preset={preset}
        onDone={onDone}
        onCancel={alone && list ? leave : undefined}
      />
    </Card>
  );
}
