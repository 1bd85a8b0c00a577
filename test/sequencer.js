import Sequencer from '@jest/test-sequencer';

const sweeps = ({ path }) => Number(path.endsWith('promises.spec.ts'));

/** jest starts with the largest file. The sweeps are a short file that runs longest, so they go first. */
export default class SweepsFirst extends Sequencer {
  async sort(tests) {
    return (await super.sort(tests)).sort((a, b) => sweeps(b) - sweeps(a));
  }
}
