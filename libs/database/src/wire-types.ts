import { instant } from '@remit/kernel';
import { TypeOverrides, types } from 'pg';

export function integerOrDigits(digits: string): number | string {
  const value = Number(digits);
  return Number.isSafeInteger(value) ? value : digits;
}

/** Rows come out of the driver already in their wire form, with no digit lost. Sessions run in UTC. */
export const wireTypes = new TypeOverrides();
wireTypes.setTypeParser(types.builtins.INT8, integerOrDigits);
wireTypes.setTypeParser(types.builtins.DATE, (text) => text);
wireTypes.setTypeParser(types.builtins.TIMESTAMPTZ, (text) =>
  instant(`${text.slice(0, 10)}T${text.slice(11, 19)}`, text.slice(20, -3)),
);
