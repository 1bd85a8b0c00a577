import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import type { Caller } from '@remit/identity';
import { isId, Refusal } from '@remit/kernel';
import type { Visit } from '../visit.js';
import { ResourceReads, type Resource } from './resource-reads.js';

/**
 * Subscribed resources are polled. Announcing each write instead would make all commits on the instance queue for
 * PostgreSQL's one NOTIFY lock, whether or not anyone listens.
 */
const POLL_MS = 500;

export const SUBSCRIPTION_LIMIT = 100;

/** A subscribed URI, and what its stamp was when the client last could have seen it. */
export interface Watched {
  readonly uri: string;
  stamp: string;
}

export interface Watcher {
  readonly visit: Pick<Visit, 'caller' | 'workspace'>;
  readonly watched: () => readonly Watched[];
  readonly onUpdated: (uri: string) => void;
}

@Injectable()
export class Subscriptions {
  constructor(
    private readonly database: Database,
    private readonly reads: ResourceReads,
  ) {}

  /** Authorizes each URI, and returns those that the caller may watch. */
  async admit(uris: readonly string[], visit: Watcher['visit']): Promise<Watched[]> {
    if (uris.length > SUBSCRIPTION_LIMIT) {
      throw new Refusal('too_large', `A client can subscribe to at most ${SUBSCRIPTION_LIMIT} resources.`);
    }
    const caller = await visit.caller();
    const resources = [...new Set(uris)].flatMap((uri) => this.reads.locate(uri, visit) ?? []);
    const stamps = await this.stampsOf(caller, resources);
    const permitted = await Promise.all(resources.map((resource) => this.reads.permits(caller, resource)));
    return resources.filter((_, index) => permitted[index]).map(({ uri }) => ({ uri, stamp: stamps.get(uri) ?? '' }));
  }

  /** Reports changes until the signal fires. The caller is authorized again before each report. */
  async watch(watcher: Watcher, signal: AbortSignal): Promise<void> {
    while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
      // While the database is away nothing changes, and the stamps show afterwards what was missed.
      if (watcher.watched().length > 0) await this.look(watcher).catch(() => undefined);
    }
  }

  private async look({ visit, watched, onUpdated }: Watcher): Promise<void> {
    const caller = await visit.caller();
    const entries = watched().flatMap((entry) => {
      const resource = this.reads.locate(entry.uri, visit);
      return resource ? { entry, resource } : [];
    });
    const stamps = await this.stampsOf(
      caller,
      entries.map(({ resource }) => resource),
    );
    for (const { entry, resource } of entries) {
      const stamp = stamps.get(entry.uri);
      if (stamp === undefined || stamp === entry.stamp) continue;
      if (await this.reads.permits(caller, resource)) onUpdated(entry.uri);
      entry.stamp = stamp;
    }
  }

  /** One query for each kind of resource in each workspace. */
  private async stampsOf(caller: Caller, resources: readonly Resource[]): Promise<Map<string, string>> {
    const idOf = ({ variables }: Resource): string => (variables.id ?? variables.correlation_id ?? '').toLowerCase();
    const stamps = new Map<string, string>();
    for (const seat of caller.seats) {
      const here = resources.filter((resource) => this.reads.seatOf(caller, resource) === seat && isId(idOf(resource)));
      for (const kind of new Set(here.map((resource) => resource.kind))) {
        const alike = here.filter((resource) => resource.kind === kind);
        const found = (await kind.watch?.stamps(this.database.reader(seat.workspace.id), alike.map(idOf))) ?? [];
        for (const resource of alike)
          stamps.set(resource.uri, found.find(({ id }) => id === idOf(resource))?.stamp ?? '');
      }
    }
    return stamps;
  }
}
