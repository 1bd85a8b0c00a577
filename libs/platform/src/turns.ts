const LOOK_MS = 250;

interface Waiter {
  readonly since: number;
  readonly admit: () => void;
  readonly reject: (error: Error) => void;
}

interface Party {
  readonly key: string;
  held: number;
  readonly waiters: Waiter[];
}

export interface TurnRules {
  /** How many turns one party may have at once, if it is alone. */
  readonly shared: number;
  /** Further turns, only for a party that has none. It therefore need not wait for another's slow work to end. */
  readonly spare: number;
  readonly waitMs: number;
  /** The error for a wait that lasts longer. */
  readonly late: () => Error;
}

/** A semaphore that is fair between parties: a freed turn goes to the waiting party that has the fewest. */
export class Turns {
  private readonly parties = new Map<string, Party>();
  /** Longest unserved first. */
  private readonly waiting = new Set<Party>();
  private held = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly rules: TurnRules) {}

  /** Returns nothing if the turn is had at once. Each turn that was had must be given back. */
  take(key: string): Promise<void> | undefined {
    const party = this.parties.getOrInsertComputed(key, newParty);
    if (this.hasRoomFor(party)) return this.grant(party);
    this.waiting.add(party);
    this.timer ??= setInterval(() => this.turnAwayLate(), LOOK_MS);
    return new Promise((admit, reject) => party.waiters.push({ since: performance.now(), admit, reject }));
  }

  giveBack(key: string): void {
    const party = this.parties.get(key);
    if (!party?.held) throw new Error(`${key} has no turn to give back.`);
    party.held -= 1;
    this.held -= 1;
    const next = this.neediest();
    if (next && this.hasRoomFor(next)) {
      this.grant(next);
      next.waiters.shift()?.admit();
      this.waiting.delete(next);
      if (next.waiters.length > 0) this.waiting.add(next);
    }
    if (party.held + party.waiters.length === 0) this.parties.delete(key);
  }

  private hasRoomFor({ held }: Party): boolean {
    return this.held < this.rules.shared + (held === 0 ? this.rules.spare : 0);
  }

  private grant(party: Party): undefined {
    party.held += 1;
    this.held += 1;
  }

  private neediest(): Party | undefined {
    let neediest: Party | undefined;
    for (const party of this.waiting) {
      if (party.held === 0) return party;
      if (!neediest || party.held < neediest.held) neediest = party;
    }
    return neediest;
  }

  /** One timer serves all waiters, since nearly every wait is over within a millisecond. */
  private turnAwayLate(): void {
    const limit = performance.now() - this.rules.waitMs;
    for (const party of this.waiting) {
      const { key, held, waiters } = party;
      const late = waiters.splice(0, waiters.findLastIndex(({ since }) => since < limit) + 1);
      for (const { reject } of late) reject(this.rules.late());
      if (waiters.length === 0) this.waiting.delete(party);
      if (held + waiters.length === 0) this.parties.delete(key);
    }
    if (this.waiting.size > 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }
}

const newParty = (key: string): Party => ({ key, held: 0, waiters: [] });
