import type { Thing } from '../kit/things';

export const scheduleSource = ({ name, key }: Thing): string => `import { defineSchedule } from '../../lib/schedule';

export const ${name} = defineSchedule({
  name: '${key}',
  async run({ time }) {
    // Do the work here. Take \`env\` beside \`time\` for the database, the bucket and the settings.
    console.log(\`${key} was due at \${time.toISOString()}.\`);
  },
});
`;

export const scheduleTest = ({ name, key, from }: Thing): string => `import { expect, spyOn, test } from 'bun:test';
import worker from '../../src';
import { ${name} } from '${from.test}';
import { newEnv } from '../client';

test('${key} runs to its end when it is due', async () => {
  using run = spyOn(${name}, 'run');
  await worker.scheduled({ cron: '${key}', scheduledTime: Date.now() }, newEnv());
  expect(run).toHaveBeenCalledTimes(1);
});
`;
