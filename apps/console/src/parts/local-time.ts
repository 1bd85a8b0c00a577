/** An instant as a `datetime-local` field takes it. `new Date` reads that back. */
export function localInput(time: string | number): string {
  const moment = new Date(time);
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
