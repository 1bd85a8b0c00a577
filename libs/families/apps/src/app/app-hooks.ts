import { Injectable, Logger } from '@nestjs/common';
import type { Author, Writer } from '@remit/database';
import type { DeploymentSummary } from '../release/release.shapes.js';
import type { App } from './app.entity.js';

export interface Deployed {
  readonly workspaceId: string;
  readonly app: App;
  readonly deployment: DeploymentSummary;
  readonly author: Author;
}

/** Others register here what follows from an app's life, so that apps need not know them. */
@Injectable()
export class AppHooks {
  private readonly afterDeployment: ((deployed: Deployed) => Promise<void>)[] = [];
  private readonly atArchival: ((writer: Writer, app: App) => Promise<void>)[] = [];

  /** It runs on the runner, outside any transaction, once the deployment serves. After a crash it may run again. */
  onDeployed(follow: (deployed: Deployed) => Promise<void>): void {
    this.afterDeployment.push(follow);
  }

  /** It is part of the call that archives the app. */
  onArchived(follow: (writer: Writer, app: App) => Promise<void>): void {
    this.atArchival.push(follow);
  }

  /** The deployment stands, whatever becomes of these. */
  async deployed(deployed: Deployed): Promise<void> {
    for (const follow of this.afterDeployment) {
      await follow(deployed).catch((error: unknown) => Logger.error(String(error), undefined, 'Apps'));
    }
  }

  async archived(writer: Writer, app: App): Promise<void> {
    for (const follow of this.atArchival) await follow(writer, app);
  }
}
