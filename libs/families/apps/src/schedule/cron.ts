import { isTimeZone, quote, Refusal } from '@remit/kernel';
import { CronExpressionParser } from 'cron-parser';

const FORM = /^(@(yearly|monthly|weekly|daily|hourly)|(\S+\s+){4}\S+)$/;
/** Longer than any change of the clocks. */
const CHANGE_MS = 3 * 3_600_000;

/** A time of day that the clocks skip runs once, after the change, and one that they repeat runs once too. */
export function nextTimes(cron: string, timeZone: string, count: number, from = new Date()): Date[] {
  const offsetAt = (ms: number): string =>
    Temporal.Instant.fromEpochMilliseconds(ms).toZonedDateTimeISO(timeZone).offset;
  const earlier = from.getTime() - CHANGE_MS;
  // The parser minds only a change that it has walked through.
  const currentDate = offsetAt(earlier) === offsetAt(from.getTime()) ? from : new Date(earlier);
  const expression = CronExpressionParser.parse(cron, { currentDate, tz: timeZone, hashSeed: cron });
  const times: Date[] = [];
  while (times.length < count) {
    const time = expression.next().toDate();
    if (time > from) times.push(time);
  }
  return times;
}

export function checkCron(cron: string, timeZone = 'UTC'): void {
  if (!isTimeZone(timeZone)) {
    throw new Refusal('invalid', `${quote(timeZone)} is not a time zone, such as Europe/Berlin or UTC.`);
  }
  try {
    if (!FORM.test(cron.trim())) throw new Error('It does not have five fields');
    nextTimes(cron, timeZone, 1);
  } catch (error) {
    const why = error instanceof Error ? error.message.replace(/\.$/, '') : 'It names no time';
    throw new Refusal(
      'invalid',
      `The cron expression ${quote(cron)} cannot run. ${why}. ` +
        'Write minute, hour, day of month, month and day of week, such as "0 3 * * *" for 03:00 each day.',
    );
  }
}
