import type { ObjectDetails } from './object';

export type Permissions = NonNullable<ObjectDetails['permissions']>[number];

export const ruleText = ({ rows }: Pick<Permissions, 'rows'>): string => (rows ? JSON.stringify(rows) : '');

/** The common row rules in words. Each `value` is the filter as text. */
export function commonRules({ dimensions }: ObjectDetails): { value: string; label: string }[] {
  const emails = dimensions.filter(({ type }) => type === 'email');
  return [
    { value: '', label: 'All records' },
    { value: ruleText({ rows: { created_by: { eq: '$caller.id' } } }), label: 'Records that they created' },
    ...emails.map(({ name }) => ({
      value: ruleText({ rows: { [name]: { eq: '$caller.email' } } }),
      label: `Records whose ${name} is their address`,
    })),
  ];
}
