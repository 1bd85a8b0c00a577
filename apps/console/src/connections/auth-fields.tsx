import { NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { authFieldsOf, AUTHS, PRESET_AUTHS, type AuthField, type Setup } from './setup';

interface Field {
  readonly label: string;
  readonly placeholder?: string;
  readonly required?: boolean;
  readonly options?: Record<string, string>;
}

const FIELDS: Record<AuthField, Field> = {
  in: { label: 'Sent in', options: { header: 'A header', query: 'The query' } },
  name: { label: 'Header or parameter', placeholder: 'X-Api-Key', required: true },
  prefix: { label: 'Word before the key', placeholder: 'None' },
  username: { label: 'User', placeholder: 'Empty if the key is the user' },
  client_id: { label: 'Client id', required: true },
  token_url: { label: 'Token URL', required: true },
  authorize_url: { label: 'Authorization URL', required: true },
  scopes: { label: 'Scopes', placeholder: 'Separated by spaces' },
  audience: { label: 'Audience', placeholder: 'None' },
  client_auth: { label: 'Client secret sent in', options: { basic: 'A header', body: 'The body' } },
};

export function AuthFields({
  setup,
  onChange,
}: {
  setup: Setup;
  onChange: (change: Partial<Setup>) => void;
}): ReactNode {
  const types = PRESET_AUTHS[setup.kind] ?? (Object.keys(AUTHS) as Setup['type'][]);
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }}>
      <NativeSelect
        label="Signs in with"
        data={types.map((value) => ({ value, label: AUTHS[value].label }))}
        value={setup.type}
        onChange={(event) => onChange({ type: event.currentTarget.value as Setup['type'] })}
      />
      {authFieldsOf(setup).map((name) => {
        const { options, ...field } = FIELDS[name];
        const control = {
          ...field,
          value: setup.auth[name] ?? '',
          onChange: (event: { currentTarget: { value: string } }) =>
            onChange({ auth: { ...setup.auth, [name]: event.currentTarget.value } }),
        };
        return options ? (
          <NativeSelect
            key={name}
            {...control}
            data={Object.entries(options).map(([value, label]) => ({ value, label }))}
          />
        ) : (
          <TextInput key={name} {...control} autoComplete="off" />
        );
      })}
    </SimpleGrid>
  );
}
