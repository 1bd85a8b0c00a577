const DATE = /^(?!0000)\d{4}-\d\d-\d\d$/;
const INSTANT = /^(.{10})[T ]((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d)?(?:\.(\d{1,6})0*)? ?(Z|[+-]\d\d(?::?\d\d)?)$/i;

/** Whether text is a day that exists, written as YYYY-MM-DD. */
export function isDate(text: string): boolean {
  // JavaScript reads 30 February as a day in March.
  return DATE.test(text) && new Date(text).getUTCDate() === Number(text.slice(8));
}

/** An instant as Remit writes it: UTC, with milliseconds, and microseconds only if it has some. */
export function instant(seconds: string, fraction = ''): string {
  return `${seconds}.${fraction.padEnd(6, '0').replace(/000$/, '')}Z`;
}

/** Reads ISO 8601. A time without a zone could be any of some forty instants, so it is none. */
export function parseInstant(text: string): string | undefined {
  const [, day = '', minutes, seconds, fraction, zone = ''] = INSTANT.exec(text) ?? [];
  if (!isDate(day) || (fraction !== undefined && seconds === undefined)) return undefined;
  const offset = zone.length === 1 ? 'Z' : `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}`;
  const moment = new Date(`${day}T${minutes ?? ''}${seconds ?? ':00'}${offset}`);
  const year = moment.getUTCFullYear();
  return year >= 1 && year <= 9999 ? instant(moment.toISOString().slice(0, 19), fraction) : undefined;
}

/** A zone by its name, such as Europe/Berlin. */
export function isTimeZone(text: string): boolean {
  try {
    return /^[a-z]/i.test(text) && Temporal.Now.zonedDateTimeISO(text).timeZoneId.toLowerCase() === text.toLowerCase();
  } catch {
    return false;
  }
}
