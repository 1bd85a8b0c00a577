/**
 * A bounded amount that parties share without waiting. A party may grow only while it holds less than is still free,
 * so one alone gets half, and some is always left for a newcomer until very many are greedy at once.
 */
export class Room {
  private readonly held = new Map<string, number>();

  constructor(private free: number) {}

  /** Returns whether there was room. If so, the same amount must be given back. */
  take(key: string, amount = 1): boolean {
    const held = (this.held.get(key) ?? 0) + amount;
    if (held > this.free) return false;
    this.held.set(key, held);
    this.free -= amount;
    return true;
  }

  giveBack(key: string, amount = 1): void {
    const held = (this.held.get(key) ?? 0) - amount;
    if (held > 0) this.held.set(key, held);
    else this.held.delete(key);
    this.free += amount;
  }
}
