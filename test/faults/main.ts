// `npm run test:faults [-- --kills=200 --seed=1]`: kills the parts of a deployment under load, and checks what is left.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Aftermath } from './aftermath.js';
import { CHECKS } from './checks.js';
import { Deployment, PARTS, type Part } from './deployment.js';
import { Dice } from './dice.js';
import { Journal, Tally } from './journal.js';
import { Load } from './load.js';

/** Promotions are rare and short, so a kill that is aimed at one waits this long for the next. */
const AIM_MS = 6_000;
const SHOWN_FAULTS = 5;

const { values } = parseArgs({
  options: { kills: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } },
});
if (!/^[1-9]\d{0,3}$/.test(values.kills)) throw new Error('--kills takes a number from 1 to 9999.');

async function killUnderLoad(deployment: Deployment, journal: Journal, stop: AbortSignal): Promise<void> {
  const dice = new Dice(`${values.seed} kills`);
  const [kills, total] = [new Tally(), Number(values.kills)];
  let [round, aimed]: [Part[], number] = [[], 0];
  for (let count = 1; count <= total; count++) {
    stop.throwIfAborted();
    if (round.length === 0) round = dice.shuffled(PARTS);
    const part = round.pop() ?? 'worker';
    const [which, aims, pauseMs, downMs] = [dice.below(2), dice.below(2) === 0, dice.below(800), dice.below(400)];
    const process = deployment.processOf(part, which);
    await deployment.up(process);
    // A server that is starting dies with the database, and would seldom get to serve.
    if (part === 'PostgreSQL') await deployment.whole();
    const met =
      aims &&
      (part === 'runner' || part === 'PostgreSQL') &&
      (await once(journal, 'promoting', { signal: AbortSignal.timeout(AIM_MS) }).catch(() => false));
    if (met) aimed += 1;
    await sleep(met ? pauseMs : 200 + pauseMs);
    await deployment.kill(process, downMs);
    kills.add(part);
    if (count % 20 === 0 && count < total) console.error(`${count} kills, ${journal.acknowledged.length} writes`);
  }
  console.log(`Kills: ${total} (${kills.toString()}), ${aimed} of them aimed at a promotion`);
}

function printFigures({ acknowledged, entries, appRows, decisions, retries }: Journal): void {
  const [writes, sql] = [new Tally(), new Tally()];
  for (const { tool } of acknowledged) writes.add(tool);
  for (const told of appRows.values()) sql.add(told);
  console.log(`Acknowledged: ${acknowledged.length} writes (${writes.toString()}), ${entries.size} records`);
  console.log(`SQL in the app: ${sql.toString()}`);
  console.log(`Decisions: ${decisions.toString()}`);
  console.log(`Retries after: ${retries.toString()}`);
}

async function claimsHold(after: Aftermath): Promise<boolean> {
  let hold = true;
  for (const { claim, faults } of CHECKS) {
    const found = await faults(after);
    console.log(found.length === 0 ? `ok      ${claim}` : `FAILED  ${claim}: ${found.length} faults`);
    for (const fault of found.slice(0, SHOWN_FAULTS)) console.log(`          ${fault}`);
    hold &&= found.length === 0;
  }
  return hold;
}

/** Damage adds up, so a check has to name a fault that it did not name before. */
async function checksCanFail(after: Aftermath): Promise<boolean> {
  let can = true;
  for (const { faults, damage } of CHECKS) {
    let before = new Set(await faults(after));
    for (const [name, inflict] of Object.entries(damage)) {
      await inflict(after);
      const now = new Set(await faults(after));
      const noticed = !now.isSubsetOf(before);
      console.log(`${noticed ? 'noticed' : 'MISSED '} ${name}`);
      [can, before] = [can && noticed, now];
    }
  }
  return can;
}

async function run(): Promise<boolean> {
  const interrupted = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupted.abort());
  await using cleanUp = new AsyncDisposableStack();
  const [deployment, journal] = [await Deployment.start(cleanUp), new Journal()];
  const load = await Load.prepare(deployment, journal);
  const began = performance.now();
  console.log(`Seed ${values.seed}`);
  load.start(values.seed);
  await killUnderLoad(deployment, journal, interrupted.signal);
  await deployment.whole();
  await load.stop();
  console.log(`Under load for ${((performance.now() - began) / 1000).toFixed(0)} s`);
  printFigures(journal);

  const after = await Aftermath.of(deployment, journal, load.owner);
  if (!(await claimsHold(after))) {
    console.log(`The servers' errors:\n${deployment.log.match(/^.*"level":"error".*$/gm)?.join('\n') ?? 'none'}`);
    return false;
  }
  console.log('With the data damaged on purpose, the checks:');
  return await checksCanFail(after);
}

process.exit((await run()) ? 0 : 1);
