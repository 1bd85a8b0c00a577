// bun run schedule create <name> <cron> [--time-zone=UTC]
// bun run schedule change <name> cron|time_zone|remove <argument>
import { changing, choose, generate, withOptions } from './kit/command';
import { editManifest, type Manifest } from './kit/manifest';
import { plainName } from './kit/names';
import { argumentsAs, Problem, quote } from './kit/problem';
import { Thing } from './kit/things';
import { scheduleSource, scheduleTest } from './templates/schedule';

const FORM = 'Give five fields, for minute, hour, day, month and weekday: "0 3 * * *" is each day at 03:00.';

function checkedCron(given: string): string {
  const cron = given.trim().replace(/\s+/g, ' ');
  let why = 'That time never comes.';
  try {
    if (Bun.cron.parse(cron)) return cron;
  } catch (error) {
    why = `${error instanceof Error ? error.message : error}.`;
  }
  throw new Problem('invalid', `${quote(given)} is not a schedule. ${why} ${FORM}`);
}

function checkedZone(given: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: given }).resolvedOptions().timeZone;
  } catch {
    throw new Problem('invalid', `${quote(given)} is not a time zone. Give one such as "Europe/Berlin".`);
  }
}

function update({ key }: Thing, changes: Partial<Manifest['schedules'][number]>): string {
  editManifest('schedules', (all) => {
    if (!all.some(({ name }) => name === key))
      throw new Problem('not_found', `remit.json has no schedule ${quote(key)}.`);
    return all.map((entry) => (entry.name === key ? { ...entry, ...changes } : entry));
  });
  return `Changed the schedule ${key}. It holds once this is promoted.`;
}

function create(args: string[]): string {
  const [given, options] = withOptions(args, 'time-zone');
  const [name, cron] = argumentsAs('<name> <cron in quotes>', given);
  const file = Thing.fresh('schedule', plainName('a schedule', name, 'nightly'));
  const entry = { name: file.key, cron: checkedCron(cron), time_zone: checkedZone(options['time-zone'] ?? 'UTC') };
  editManifest('schedules', (all) => {
    if (all.some((other) => other.name === file.key))
      throw new Problem('taken', `remit.json has ${quote(name)} already.`);
    return [...all, entry];
  });
  file.create('schedules', scheduleSource(file), scheduleTest(file));
  return `Created the schedule ${file.key}. Put its work into ${file.path}. It runs once this is promoted.`;
}

const change = changing((name) => Thing.named('schedule', name), {
  cron: (file, args) => update(file, { cron: checkedCron(args.join(' ')) }),
  time_zone: (file, args) => update(file, { time_zone: checkedZone(argumentsAs('time_zone <zone>', args)[0]) }),
  remove(file) {
    editManifest('schedules', (all) => all.filter(({ name }) => name !== file.key));
    return file.remove('schedules');
  },
});

await generate(choose('The command', { create, change }));
