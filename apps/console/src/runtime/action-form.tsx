import { Alert, Button, Divider, Group, Stack, Text, Title } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Fragment, useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { readTool } from '../api/client';
import { useRead } from '../api/hooks';
import { faultOf } from '../objects/value-text';
import { Loaded } from '../parts/loaded';
import { useSession } from '../session/session';
import { FieldInput } from './field-input';
import { dimensionOf, fieldsOf, initialText, inputOf, type Form, type Texts } from './form-values';
import { usePlace, type Run } from './place';
import { useDispatch } from './trigger';

interface ActionFormProps {
  readonly action: string;
  readonly record?: string;
  /** Values for a new record, by dimension. */
  readonly preset?: URLSearchParams;
  readonly onDone: (run: Run, nextScreen: string | undefined) => void;
  readonly onCancel?: () => void;
}

const WIDE_TYPES = ['textarea', 'json', 'radio'];

/** It has no rules of its own. The server says which fields are shown and what is wrong, as it will on submit. */
function Filling({ form, action, record, preset, onDone, onCancel }: ActionFormProps & { form: Form }): ReactNode {
  const { slug } = useSession().workspace;
  const target = { ...usePlace().at, action, record };
  const dispatch = useDispatch();
  const element = useRef<HTMLFormElement>(null);
  const fields = fieldsOf(form);
  const [texts, setTexts] = useState<Texts>(() => {
    const given = (dimension = ''): string | null | undefined => (record === undefined ? preset?.get(dimension) : null);
    return Object.fromEntries(
      fields.map((field) => [field.name, (field.editable ? given(field.dimension) : null) ?? initialText(field)]),
    );
  });
  const [errors, setErrors] = useState<Partial<Texts>>({});
  const [attempts, setAttempts] = useState(0);

  const [settled] = useDebouncedValue(texts, 150);
  const only = (names: readonly string[] = []): Record<string, unknown> =>
    inputOf(
      fields.filter(({ name }) => names.includes(name)),
      settled,
    );
  const { concealed } = useRead('runtime_form', { ...target, input: only(form.deciding) }).data ?? form;

  const submit = useMutation({
    async mutationFn() {
      const verdict = await readTool('runtime_form', { ...target, input: inputOf(fields, texts) }, slug);
      const shown = fields.filter(({ name }) => !verdict.concealed.includes(name));
      const faults = shown.flatMap((field) => {
        const fault =
          faultOf(dimensionOf(field), texts[field.name] ?? '') ??
          new Map(Object.entries(verdict.errors)).get(field.name);
        return fault === undefined ? [] : [[field.name, fault] as const];
      });
      setErrors(Object.fromEntries(faults));
      if (faults.length > 0) return setAttempts(attempts + 1);
      const ending = { message: form.success_message ?? 'Saved.', onDone: (run: Run) => onDone(run, form.next_screen) };
      await dispatch({ action, record, input: inputOf(shown, texts), expected_version: form.version }, ending);
    },
  });
  useEffect(() => {
    element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [attempts]);

  const change = (name: string, text: string): void => {
    const dependents = fields.filter(({ after }) => after?.includes(name)).map((field) => [field.name, ''] as const);
    setTexts((old) => ({ ...old, ...Object.fromEntries(dependents), [name]: text }));
    setErrors((old) => ({ ...old, [name]: undefined }));
  };
  const sections = form.sections
    .map((section) => ({ ...section, fields: section.fields.filter(({ name }) => !concealed.includes(name)) }))
    .filter((section) => section.fields.length > 0);

  return (
    <form
      ref={element}
      noValidate
      aria-label={form.title}
      onSubmit={(event) => {
        event.preventDefault();
        if (!submit.isPending) submit.mutate();
      }}
    >
      <Stack>
        {form.description && (
          <Text size="sm" c="dimmed" className="value">
            {form.description}
          </Text>
        )}
        {sections.map((section, nth) => (
          <Fragment key={section.title ?? ''}>
            {nth > 0 && <Divider mt="xs" />}
            {section.title && (
              <div>
                <Title order={2} size="h5">
                  {section.title}
                </Title>
                <Text size="sm" c="dimmed">
                  {section.description}
                </Text>
              </div>
            )}
            <div className="run-fields" data-columns={form.columns}>
              {section.fields.map((field) => (
                <div
                  key={field.name}
                  className={(field.wide ?? WIDE_TYPES.includes(field.type)) ? 'run-wide' : undefined}
                >
                  <FieldInput
                    field={field}
                    value={texts[field.name] ?? ''}
                    error={Object.hasOwn(errors, field.name) ? errors[field.name] : undefined}
                    lookup={{ ...target, field: field.name, input: only(field.after) }}
                    onChange={(text) => change(field.name, text)}
                  />
                </div>
              ))}
            </div>
          </Fragment>
        ))}
        {submit.error && (
          <Alert color="red" title="Not saved">
            {submit.error.message}
          </Alert>
        )}
        <Group justify="flex-end" gap="xs" mt="xs">
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              Cancel
            </Button>
          )}
          <Button type="submit" loading={submit.isPending}>
            {form.submit_label}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

export function ActionForm(props: ActionFormProps): ReactNode {
  const { slug } = useSession().workspace;
  const target = { ...usePlace().at, action: props.action, record: props.record };
  // The record is read once, so that another's change meanwhile is refused as stale and not overwritten.
  const form = useQuery({
    queryKey: ['opened form', useId()],
    queryFn: () => readTool('runtime_form', target, slug),
    staleTime: 'static',
    gcTime: 0,
  });
  return <Loaded query={form}>{(loaded) => <Filling {...props} form={loaded} />}</Loaded>;
}
