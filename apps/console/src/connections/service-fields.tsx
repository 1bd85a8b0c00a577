import { FileInput, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { KINDS, withKind, type Connection, type Kind, type Setup } from './setup';

const HINTS: Record<Kind, { address: string; example: string; description?: string }> = {
  openapi: {
    address: 'Address of the API',
    example: 'https://api.example.com',
    description: 'Swagger 2 or OpenAPI 3, as JSON or YAML.',
  },
  graphql: {
    address: 'Endpoint',
    example: 'https://api.example.com/graphql',
    description: 'SDL or introspection JSON. Without one, the endpoint is asked.',
  },
  mcp: { address: 'Endpoint', example: 'https://example.com/mcp' },
  stripe: {
    address: 'Address of the API',
    example: '',
    description: "Without one, Stripe's pinned description is downloaded.",
  },
  shopify: {
    address: 'Address of the shop',
    example: 'https://example.myshopify.com',
    description: 'Without one, the shop is asked.',
  },
};

interface Props {
  readonly setup: Setup;
  readonly stored: Connection | undefined;
  readonly file: File | null;
  readonly onChange: (change: Partial<Setup>) => void;
  readonly onFile: (file: File | null) => void;
}

export function ServiceFields({ setup, stored, file, onChange, onFile }: Props): ReactNode {
  const { address, example, description } = HINTS[setup.kind];
  const text = (name: 'name' | 'base_url' | 'spec_url'): object => ({
    value: setup[name],
    onChange: (event: { currentTarget: HTMLInputElement }) => onChange({ [name]: event.currentTarget.value }),
  });
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <NativeSelect
          label="Kind"
          disabled={stored !== undefined}
          data={(Object.keys(HINTS) as Kind[]).map((value) => ({ value, label: KINDS[value] }))}
          value={setup.kind}
          onChange={(event) => onChange(withKind(setup, event.currentTarget.value as Kind))}
        />
        <TextInput
          label="Name"
          placeholder="crm"
          required
          readOnly={stored !== undefined}
          maxLength={30}
          pattern="[a-z][a-z0-9_\-]*"
          title="Small letters, digits, - and _. Its operations are named after it."
          {...text('name')}
        />
      </SimpleGrid>
      <TextInput label={address} placeholder={example} required {...text('base_url')} />
      {description && (
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <TextInput
            label="URL of its description"
            description={description}
            inputWrapperOrder={['label', 'input', 'description']}
            disabled={file !== null}
            {...text('spec_url')}
          />
          <FileInput
            label="Or its file"
            placeholder={stored?.uploaded ? 'Stored. Choose one to replace it.' : 'Choose a file'}
            clearable
            value={file}
            onChange={onFile}
          />
        </SimpleGrid>
      )}
    </>
  );
}
