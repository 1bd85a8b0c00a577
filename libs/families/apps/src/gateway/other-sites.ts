import type { IncomingMessage, ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';

/** A host that is served like an app's, and is none. */
export interface OtherSite {
  readonly workspaceId: string;
  readonly id: string;
  answer(request: IncomingMessage, response: ServerResponse): Promise<void>;
}

type Finder = (label: string) => Promise<OtherSite | undefined>;

/** Other families register here the hosts that they serve, so that the gateway need not know them. */
@Injectable()
export class OtherSites {
  private readonly finders: Finder[] = [];

  register(find: Finder): void {
    this.finders.push(find);
  }

  async at(label: string): Promise<OtherSite | undefined> {
    return (await Promise.all(this.finders.map((find) => find(label)))).find(Boolean);
  }
}
