import { Card, Progress, SimpleGrid, Text } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Section } from '../session/section';
import { useHasRole } from '../session/session';
import { METER_NAMES, METERS } from './meters';
import { money } from './money';
import { Payment } from './payment';
import { StandingAlert, type Billing } from './standing';
import { Usage } from './usage';

function Figure({ label, value, children }: { label: string; value: string; children?: ReactNode }): ReactNode {
  return (
    <Card component="section" aria-label={label}>
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      <Text fw={700} fz={28}>
        {value}
      </Text>
      {children}
    </Card>
  );
}

function Balance({ balance, spent, limit, currency }: Billing): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }}>
      <Figure label="Balance" value={money(balance, currency)} />
      <Figure label="Spent this month" value={money(spent, currency)}>
        <Progress value={(100 * Number(spent)) / Number(limit) || 0} my={6} aria-label="Share of the spending limit" />
        <Text size="xs" c="dimmed">
          of {money(limit, currency)}
        </Text>
      </Figure>
    </SimpleGrid>
  );
}

function Plan({ plan, currency }: Billing): ReactNode {
  const { name, paid, prices, app_limit, branch_limit, sandbox_limit } = plan;
  const limits = `Up to ${app_limit.toLocaleString()} apps, ${branch_limit} open branches in each, and ${sandbox_limit} sandboxes at once.`;
  return (
    <Section title={`The plan ${name}`} intro={limits}>
      {paid ? (
        <SimpleGrid cols={{ base: 2, md: 5 }}>
          {METER_NAMES.map((meter) => (
            <div key={meter}>
              <Text size="xs" c="dimmed">
                {METERS[meter].label}
              </Text>
              <Text size="sm">
                {money(prices[meter] ?? 0, currency)} per {METERS[meter].unit}
              </Text>
            </div>
          ))}
        </SimpleGrid>
      ) : (
        <Text size="sm">Use is metered, and costs nothing.</Text>
      )}
    </Section>
  );
}

export function BillingPage(): ReactNode {
  const billing = useRead('billing_show', {});
  const owns = useHasRole('owner');
  // Word of a payment can reach Remit after its payer is back.
  useInterval(() => document.hidden || void billing.refetch(), 5000, { autoInvoke: true });
  return (
    <Page title="Billing" intro="What this workspace uses, and what that costs.">
      <Loaded query={billing}>
        {(shown) => (
          <>
            <StandingAlert billing={shown} />
            {shown.plan.paid && <Balance {...shown} />}
            {shown.plan.paid && owns && <Payment billing={shown} />}
            <Usage paid={shown.plan.paid} />
            <Plan {...shown} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
