import { isDate, parseInstant } from '@remit/kernel';

export const DATE_ORDERS = ['day_first', 'month_first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** A day, with the time and the zone if they were written. */
export interface Moment {
  readonly day: string;
  readonly time?: string;
  readonly zone?: string;
  readonly shortYear: boolean;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const TIME = /(?:T|,? +)(\d{1,2}):(\d\d)(?::(\d\d)([.,]\d+)?)? *([ap]m)? *(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d{1,2})\2(\d{1,2})$/;
const YEAR_LAST = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d{1,2})(?:st|nd|rd|th|\.)?[- /]([a-z]{3,9})\.?,?[- /](\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[- /](\d{1,2})(?:st|nd|rd|th)?,?[- /](\d{4}|\d\d)$/i;

const monthOf = (name = ''): string => String(MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1);

function partsOf(text: string, order: DateOrder): (string | undefined)[] | undefined {
  let found = YEAR_FIRST.exec(text);
  if (found) return [found[1], found[3], found[4]];
  if ((found = YEAR_LAST.exec(text))) {
    return order === 'day_first' ? [found[4], found[3], found[1]] : [found[4], found[1], found[3]];
  }
  if ((found = DAY_THEN_NAME.exec(text))) return [found[3], monthOf(found[2]), found[1]];
  found = NAME_THEN_DAY.exec(text);
  return found ? [found[3], monthOf(found[1]), found[2]] : undefined;
}

function timeOf([, hours, minutes, seconds = '00', fraction = '', half]: RegExpExecArray): string | undefined {
  const hour = half === undefined ? Number(hours) : (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0);
  if (Number(hours) > (half === undefined ? 23 : 12) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  return `${String(hour).padStart(2, '0')}:${minutes ?? ''}:${seconds}${fraction.replace(',', '.').slice(0, 7)}`;
}

/** @param firstYear The earliest year that two digits can stand for. */
export function readMoment(text: string, order: DateOrder, firstYear = 2000): Moment | undefined {
  if (text.length === 10 && isDate(text)) return { day: text, shortYear: false };
  if (text.length > 60) return undefined;
  const clock = TIME.exec(text);
  const [year, month, dayOfMonth] = partsOf(clock ? text.slice(0, clock.index) : text, order) ?? [];
  if (year === undefined) return undefined;

  const shortYear = year.length === 2;
  const fullYear = shortYear ? String(firstYear + ((Number(year) - (firstYear % 100) + 100) % 100)) : year;
  const day = [fullYear, month?.padStart(2, '0'), dayOfMonth?.padStart(2, '0')].join('-');
  const time = clock ? timeOf(clock) : undefined;
  if (!isDate(day) || (clock && time === undefined)) return undefined;
  return { day, time, zone: clock?.[6]?.replace(/^(UTC|GMT)$/i, 'Z'), shortYear };
}

export const hasTime = ({ time, zone }: Moment): boolean => zone !== undefined || /[1-9]/.test(time ?? '');

/** Turns moments into instants. Those without a zone are read in one given zone. */
export class Instants {
  /** Asking the zone's rules is slow, and they hold for at least a quarter of an hour. */
  private readonly offsets = new Map<string, string | undefined>();

  constructor(private readonly timeZone = 'UTC') {}

  /** Nothing for a local time that the change to or from summer time skips or repeats. */
  of({ day, time = '00:00:00', zone }: Moment): string | undefined {
    const offset =
      zone ??
      this.offsetAt(
        `${day}T${time.slice(0, 3)}${String(Math.floor(Number(time.slice(3, 5)) / 15) * 15).padStart(2, '0')}`,
      );
    return offset === undefined ? undefined : parseInstant(`${day}T${time}${offset}`);
  }

  private offsetAt(local: string): string | undefined {
    if (!this.offsets.has(local)) {
      if (this.offsets.size > 100_000) this.offsets.clear();
      const time = Temporal.PlainDateTime.from(local);
      const earlier = time.toZonedDateTime(this.timeZone, { disambiguation: 'earlier' });
      const certain = earlier.equals(time.toZonedDateTime(this.timeZone, { disambiguation: 'later' }));
      // Local mean time, before there were zones, has seconds in its offset.
      this.offsets.set(local, certain ? earlier.offset.slice(0, 6) : undefined);
    }
    return this.offsets.get(local);
  }
}
