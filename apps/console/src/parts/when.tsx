import { useEffect, useState, type ReactNode } from 'react';

const UNITS: readonly [Intl.RelativeTimeFormatUnit, number][] = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
];

const relative = new Intl.RelativeTimeFormat('en');

export const localTime = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

/** A time in words, such as "5 minutes ago", that keeps itself current. */
export function When({ time }: { time: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  const gap = Date.parse(time) - now;
  const unit = UNITS.find(([, ms]) => Math.abs(gap) >= ms);
  return (
    <time dateTime={time} title={localTime(time)}>
      {unit ? relative.format(Math.round(gap / unit[1]), unit[0]) : 'just now'}
    </time>
  );
}
