import { Injectable } from '@nestjs/common';
import { Database, RevisionCache, type Session } from '@remit/database';
import { Catalogue } from '@remit/pipeline';
import { LRUCache } from 'lru-cache';
import { Connections } from '../connection/connections.js';
import { Imports } from '../import/imports.js';
import { OperationCalls } from './operation-calls.js';
import { OperationTool } from './operation-tool.js';
import { Operation } from './operation.js';

type Tools = ReadonlyMap<string, OperationTool>;

const NONE: Tools = new Map();

/** Gives the catalogue each workspace's operations. */
@Injectable()
export class OperationShelf {
  /** A workspace's revision also rises for other reasons, and its tools then stay the very same. */
  private readonly latest = new LRUCache<string, { state: string; tools: Tools }>({ max: 2000 });

  constructor(
    database: Database,
    catalogue: Catalogue,
    private readonly connections: Connections,
    private readonly imports: Imports,
    private readonly calls: OperationCalls,
  ) {
    const cache = new RevisionCache(database, (db) => this.load(db));
    catalogue.plug((workspace) => cache.get(workspace));
  }

  private async load(db: Session): Promise<Tools> {
    const connections = await this.connections.all(db);
    if (connections.length === 0) return NONE;
    const state = connections.map(({ id, version }) => `${id} ${version}`).join();
    const known = this.latest.get(db.workspace);
    if (known?.state === state) return known.tools;

    const tools = new Map<string, OperationTool>();
    for (const connection of connections) {
      for (const stored of await this.imports.operationsOf(db, connection)) {
        const operation = new Operation(stored, connection);
        tools.set(stored.name, new OperationTool(operation, this.calls.handlerOf(operation)));
      }
    }
    this.latest.set(db.workspace, { state, tools });
    return tools;
  }
}
