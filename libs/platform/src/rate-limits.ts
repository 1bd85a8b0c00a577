import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { counted, Refusal } from '@remit/kernel';
import { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';
import { Config } from './config.js';

export class RateLimited extends Refusal {
  constructor(
    things: string,
    readonly seconds: number,
  ) {
    super('rate_limited', `There were too many ${things}. Try again in ${counted(seconds, 'second')}.`);
  }
}

/** One limit, counted for each key. */
export class RateLimit {
  /** A large limit is counted in steps of a thousandth, so that nearly no call waits for Redis. */
  private readonly step: number;
  private readonly uncounted = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly things: string,
    private readonly limiter: RateLimiterMemory | RateLimiterRedis,
  ) {
    this.step = Math.max(1, Math.floor(limiter.points / 1000));
  }

  /** Counts one use, and throws `RateLimited` if it is one too many. */
  async take(key: string): Promise<void> {
    const uses = (this.uncounted.get(key) ?? 0) + 1;
    this.uncounted.set(key, uses % this.step);
    if (uses < this.step) return;
    try {
      await this.limiter.consume(key, this.step);
    } catch (error) {
      if (!(error instanceof RateLimiterRes)) throw error;
      this.uncounted.set(key, this.step - 1);
      throw new RateLimited(this.things, Math.max(1, Math.ceil(error.msBeforeNext / 1000)));
    }
  }
}

/** Makes limits that all replicas share through Redis. Without one, or while it is away, each counts for itself. */
@Injectable()
export class RateLimits implements OnApplicationShutdown {
  private readonly redis: Redis | undefined;

  constructor({ settings: { REDIS_URL } }: Config) {
    if (REDIS_URL === undefined) return;
    this.redis = new Redis(REDIS_URL, { enableOfflineQueue: false, commandTimeout: 500 });
    // The queue reports a Redis that is away.
    this.redis.on('error', () => undefined);
  }

  /** @param things What is counted, in the plural. It is also the limit's name in Redis. */
  create(things: string, points: number, seconds = 60): RateLimit {
    const options = { keyPrefix: `remit:${things}`, points, duration: seconds };
    const local = new RateLimiterMemory(options);
    const storeClient = this.redis;
    return new RateLimit(
      things,
      storeClient ? new RateLimiterRedis({ ...options, storeClient, insuranceLimiter: local }) : local,
    );
  }

  onApplicationShutdown(): void {
    this.redis?.disconnect();
  }
}
