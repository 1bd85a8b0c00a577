import { Injectable } from '@nestjs/common';
import { Meter } from '@remit/billing';
import { Refusal } from '@remit/kernel';
import { RateLimits, type RateLimit } from '@remit/platform';
import type { Route } from './routes.js';

/** Limits and meters the requests that reach apps. One that is turned away at the door costs their owners nothing. */
@Injectable()
export class Traffic {
  private readonly limits = new Map<number, RateLimit>();

  constructor(
    private readonly rateLimits: RateLimits,
    private readonly meter: Meter,
  ) {}

  async admit({ workspaceId, appId, name, branch, stopped, limits }: Route, free = false): Promise<void> {
    if (stopped) throw new Refusal('payment_required', 'This app is paused until its workspace is paid for.');
    if (free) return;
    const most = limits.requests_per_minute;
    if (most !== undefined) {
      const limit = this.limits.get(most) ?? this.rateLimits.create('requests to this app', most);
      this.limits.set(most, limit);
      await limit.take(appId);
    }
    this.meter.count({ workspaceId, app: name, branch }, 'app_requests');
  }
}
