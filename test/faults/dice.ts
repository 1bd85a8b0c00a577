import { hash } from 'node:crypto';

/** Choices that follow from a seed alone. Each party has its own, so the timing of one does not change another's. */
export class Dice {
  private rolls = 0;

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return hash('sha256', `${this.seed} ${this.rolls++}`, 'buffer').readUInt32BE() % limit;
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.below(items.length)];
    if (item === undefined) throw new Error('There is nothing to pick from.');
    return item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const ranked = items.map((item) => ({ item, rank: this.below(2 ** 32) }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }
}
