import manifest from '../remit.json';
import type { Bindings } from '../src/env';

export interface Schedule {
  /** As in remit.json, which says when it runs. */
  readonly name: string;
  /** What it logs is kept with the run, and an error marks the run as failed. */
  run(due: { env: Bindings; time: Date }): Promise<void> | void;
}

export const defineSchedule = (schedule: Schedule): Schedule => schedule;

const { schedules: declared = [] } = manifest as { schedules?: { name: string; cron: string }[] };

/** Remit names the schedule that is due, where Cloudflare gives its expression. */
export function runSchedules(schedules: readonly Schedule[]) {
  return async ({ cron, scheduledTime }: Pick<ScheduledController, 'cron' | 'scheduledTime'>, env: Bindings) => {
    const names = [cron, ...declared.filter((entry) => entry.cron === cron).map(({ name }) => name)];
    const due = schedules.filter(({ name }) => names.includes(name));
    if (due.length === 0) throw new Error(`src/parts.ts has no schedule for ${cron}.`);
    for (const schedule of due) await schedule.run({ env, time: new Date(scheduledTime) });
  };
}
