import { Button, NativeSelect, Text, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { money } from '../billing/money';
import { StandingBadge } from '../billing/standing';
import { DataTable } from '../parts/data-table';
import { Loaded } from '../parts/loaded';
import { Pager, useSearching } from '../parts/paging';
import { FormDialog } from '../session/form';

type Tenant = Output<'operator_workspace_search'>['items'][number];

function PlanDialog({
  tenant,
  plans,
  onClose,
}: {
  tenant: Tenant;
  plans: readonly string[];
  onClose: () => void;
}): ReactNode {
  const set = useChange('workspace_plan_set', onClose);
  const { slug, plan } = tenant;
  return (
    <FormDialog
      {...{ title: `Plan and credit of ${slug}`, action: 'Save', opened: true, onClose, busy: set.isPending }}
      onSubmit={(form) => set.mutate({ slug, plan: form.text('plan'), credit: Number(form.text('credit')) })}
    >
      <NativeSelect label="Plan" name="plan" data={[...plans]} defaultValue={plan} />
      <TextInput
        label="Credit"
        description="Added to its balance. It may be negative."
        name="credit"
        type="number"
        step={0.01}
      />
    </FormDialog>
  );
}

export function Tenants(): ReactNode {
  const { params, setPage, box } = useSearching('Search workspaces');
  const [chosen, choose] = useState<Tenant>();
  return (
    <>
      {box}
      <Loaded query={useRead('operator_workspace_search', params)}>
        {(page) => (
          <>
            <DataTable
              rows={page.items}
              keyOf={({ slug }) => slug}
              columns={[
                { head: 'Workspace', cell: ({ slug, archived }) => `${slug}${archived ? ' (archived)' : ''}` },
                {
                  head: 'Owners',
                  cell: ({ owners }) => (
                    <Text size="sm" c="dimmed">
                      {owners}
                    </Text>
                  ),
                },
                { head: 'Plan', cell: ({ plan }) => plan },
                { head: 'Standing', cell: ({ standing }) => <StandingBadge standing={standing} /> },
                { head: 'Balance', align: 'right', cell: ({ balance }) => money(balance, page.currency) },
                {
                  head: '',
                  align: 'right',
                  cell: (tenant) => (
                    <Button size="compact-sm" variant="subtle" onClick={() => choose(tenant)}>
                      Plan and credit
                    </Button>
                  ),
                },
              ]}
            />
            <Pager of={page} onChange={setPage} />
            {chosen && <PlanDialog tenant={chosen} plans={page.plans} onClose={() => choose(undefined)} />}
          </>
        )}
      </Loaded>
    </>
  );
}
