import { Alert, Button, Group, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useChange } from '../api/hooks';
import { Form } from '../session/form';
import { Section } from '../session/section';
import { money } from './money';
import type { Billing } from './standing';

const AMOUNT = { type: 'number', step: 0.01, min: 1, required: true, withAsterisk: false } as const;

function TopUp({ takes_cards, card_last_digits }: Billing): ReactNode {
  const topUp = useChange('billing_top_up', ({ url }) => window.location.assign(url));
  if (!takes_cards) return <Section title="Top up">This server takes no cards. Its operator adds credit.</Section>;
  const intro = card_last_digits ? `The saved card ends in ${card_last_digits}.` : 'The card is saved for reloads.';
  return (
    <Section title="Top up" intro={intro}>
      <Form
        action="Pay by card"
        busy={topUp.isPending}
        onSubmit={(form) => topUp.mutate({ amount: Number(form.text('amount')) })}
      >
        <TextInput label="Amount" name="amount" defaultValue="50" {...AMOUNT} />
      </Form>
    </Section>
  );
}

function Reload({ reload, card_last_digits }: Billing): ReactNode {
  const set = useChange('billing_reload_set');
  const intro = reload
    ? `It is on${card_last_digits ? '' : ', and starts once a top-up has saved a card'}.`
    : 'It is off.';
  return (
    <Section title="Automatic reload" intro={intro}>
      {reload?.declined && <Alert color="red">{reload.declined} Top up, or save this again to retry.</Alert>}
      <Form
        action={reload ? 'Save' : 'Turn on'}
        busy={set.isPending}
        onSubmit={(form) =>
          set.mutate({ threshold: Number(form.text('threshold')), amount: Number(form.text('amount')) })
        }
      >
        <Group grow>
          <TextInput label="Below" name="threshold" defaultValue={reload?.threshold ?? '10'} {...AMOUNT} />
          <TextInput label="Add" name="amount" defaultValue={reload?.amount ?? '50'} {...AMOUNT} />
        </Group>
      </Form>
      {reload && (
        <Button variant="subtle" size="compact-sm" w="fit-content" onClick={() => set.mutate({})}>
          Turn off
        </Button>
      )}
    </Section>
  );
}

function Limit({ limit, plan, currency }: Billing): ReactNode {
  const set = useChange('billing_limit_set');
  return (
    <Section title="Spending limit" intro={`At most ${money(plan.spending_limit, currency)} on this plan.`}>
      <Form
        action="Set limit"
        busy={set.isPending}
        onSubmit={(form) => set.mutate({ limit: Number(form.text('limit')) })}
      >
        <TextInput label="Each month" name="limit" defaultValue={limit} {...AMOUNT} min={0} />
      </Form>
    </Section>
  );
}

/** What an owner can do about money. */
export function Payment({ billing }: { billing: Billing }): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, md: billing.takes_cards ? 3 : 2 }}>
      <TopUp {...billing} />
      {billing.takes_cards && <Reload {...billing} />}
      <Limit {...billing} />
    </SimpleGrid>
  );
}
