import { Refusal } from '@remit/kernel';

/** An amount is a whole number of millionths of the currency's unit, so that sums are exact. */
const UNIT = 1_000_000;
export const CENT = UNIT / 100;

/** @param place Where the amount was given, for the refusal. */
export function millionthsOf(amount: number, place: string, step = CENT): number {
  const millionths = Math.round(amount * UNIT);
  if (millionths % step === 0 && millionths / UNIT === amount) return millionths;
  throw new Refusal('invalid', `${place} must be a multiple of ${decimalOf(step)}; got ${amount}.`);
}

/** With at least two decimals, and as many more as it has. */
export function decimalOf(millionths: number): string {
  const digits = String(Math.abs(millionths)).padStart(7, '0');
  return `${millionths < 0 ? '-' : ''}${digits.slice(0, -6)}.${digits.slice(-6).replace(/0{1,4}$/, '')}`;
}

export const decimalOrNull = (millionths: number | null): string | null =>
  millionths === null ? null : decimalOf(millionths);
