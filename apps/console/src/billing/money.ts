/** An amount as people read it. One below a cent keeps its digits, so that it does not read as nothing. */
export function money(amount: string | number, currency: string): string {
  const value = Number(amount);
  const maximumFractionDigits = value !== 0 && Math.abs(value) < 0.01 ? 6 : 2;
  return value.toLocaleString(undefined, { style: 'currency', currency, maximumFractionDigits });
}
