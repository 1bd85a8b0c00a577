import { Alert, Badge, Group, Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import { useChange } from '../api/hooks';
import type { TabProps } from '../apps/branch-choice';
import { ConfirmButton } from '../parts/confirm-button';
import { Form } from '../session/form';
import { Section } from '../session/section';

export function ListingTab({ app: { name: app, listing } }: TabProps): ReactNode {
  const publish = useChange('app_publish');
  const { listed = null, in_review = null, note = null } = listing ?? {};
  return (
    <Section
      title="In the directory"
      intro="Once an operator has passed the live deployment, any workspace here can install it and read its code. Your history, data and settings stay here."
    >
      <Group gap="xs">
        {listed === null ? (
          <Badge color="gray">Not listed</Badge>
        ) : (
          <Badge color="teal">Deployment {listed} is listed</Badge>
        )}
        {in_review !== null && <Badge color="yellow">Deployment {in_review} awaits review</Badge>}
        {(listed ?? in_review) !== null && (
          <ConfirmButton
            label="Withdraw"
            question="It leaves the directory, and the copies that others have installed stop being served."
            onConfirm={() => publish.mutate({ app, listed: false })}
          />
        )}
      </Group>
      {note && <Alert title="The reviewer wrote">{note}</Alert>}
      <Form
        action="Submit for review"
        busy={publish.isPending}
        onSubmit={(fields) => publish.mutate({ app, description: fields.text('description') || undefined })}
      >
        <Textarea name="description" label="What it does" maxLength={1000} placeholder={listing && 'As before'} />
      </Form>
    </Section>
  );
}
