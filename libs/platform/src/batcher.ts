interface Waiter<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Serves concurrent requests with one trip at a time and no timer: what arrives during a trip takes the next.
 * Every item therefore travels after it was submitted, and sees all that was committed before.
 */
export class Batcher<Item, Result> {
  private waiting: Waiter<Item, Result>[] = [];
  private travelling = false;

  /** @param trip Serves a batch, and returns a function that gives each item its result or throws its error. */
  constructor(private readonly trip: (items: Item[]) => Promise<(item: Item) => Result>) {}

  submit(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (this.travelling) return;
      this.travelling = true;
      // The sockets that are readable in this turn of the event loop all join the first trip.
      setImmediate(() => void this.drain());
    });
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      const batch = this.waiting;
      this.waiting = [];
      const served = this.trip(batch.map(({ item }) => item));
      for (const { item, resolve, reject } of batch) served.then((resultOf) => resultOf(item)).then(resolve, reject);
      await served.catch(() => undefined);
    }
    this.travelling = false;
  }
}
