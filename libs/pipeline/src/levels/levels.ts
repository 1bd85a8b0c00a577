import { Injectable } from '@nestjs/common';
import { Database, RevisionCache, type Session } from '@remit/database';
import type { WorkspaceRef } from '@remit/identity';
import { LevelTable } from './level-table.js';
import { ToolLevel } from './tool-level.entity.js';

@Injectable()
export class Levels {
  private readonly tables: RevisionCache<LevelTable>;

  constructor(database: Database) {
    this.tables = new RevisionCache(database, async (db) => new LevelTable(await this.choices(db)));
  }

  of(workspace: WorkspaceRef): Promise<LevelTable> {
    return this.tables.get(workspace);
  }

  choices(db: Session): Promise<ToolLevel[]> {
    return db.orm.find(ToolLevel, { where: { workspaceId: db.workspace, archived: false }, order: { pattern: 'ASC' } });
  }
}
