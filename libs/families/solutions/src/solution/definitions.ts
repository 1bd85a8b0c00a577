import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Session } from '@remit/database';
import type { Reach } from '@remit/objects';
import { LRUCache } from 'lru-cache';
import { Model, type Part } from '../model/model.js';
import { Dictionary, sourcesIn } from '../model/storage.js';
import { rewritten, under } from '../model/templates.js';
import type { Release, Variables } from './solution.shapes.js';

const CACHED_CHARACTERS = 16_000_000;

/** The parts of one version of a solution. */
export class Definition {
  readonly digest: string;
  readonly characters: number;
  /** The ids of the objects and views that it uses. */
  readonly sources: ReadonlySet<string>;
  private readonly models = new WeakMap<Reach, Map<string, Model>>();

  /** @param stored With objects and dimensions by id. */
  constructor(readonly stored: Model) {
    const text = JSON.stringify(stored.parts);
    this.digest = hash('sha256', text, 'base64url');
    this.characters = text.length;
    this.sources = sourcesIn(stored.parts);
  }

  /** With today's names, and with these variables applied. */
  model(reach: Reach, variables: Variables = {}): Model {
    const known = this.models.get(reach) ?? new Map<string, Model>();
    const key = JSON.stringify(variables);
    let model = known.get(key);
    if (model) return model;
    const parts = Dictionary.of(reach).spoken(this.stored.parts);
    const valueOf = (path: string): string | undefined =>
      under('variables', [path]).map((name) => (Object.hasOwn(variables, name) ? variables[name] : undefined))[0];
    model = Model.of(key === '{}' ? parts : rewritten(parts, valueOf));
    // One for each environment, and one for editing.
    if (known.size > 4) known.clear();
    this.models.set(reach, known.set(key, model));
    return model;
  }
}

/** Definitions by their digest, so that one which was rolled back can never stand in for another. */
@Injectable()
export class Definitions {
  private readonly cached = new LRUCache<string, Definition>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ characters }) => characters,
  });

  remember(definition: Definition): Definition {
    this.cached.set(definition.digest, definition);
    return definition;
  }

  async of(
    db: Session,
    solutionId: string,
    { version, digest }: Pick<Release, 'version' | 'digest'>,
  ): Promise<Definition> {
    const definition = this.cached.get(digest) ?? (await this.at(db, solutionId, version));
    if (!definition) throw new Error(`The solution ${solutionId} has no version ${version}.`);
    return definition;
  }

  async at(db: Session, solutionId: string, version: number): Promise<Definition | undefined> {
    const found = await db.first<{ state: { parts: Part[] } }>(
      'SELECT state FROM version WHERE id = $1 AND version = $2',
      [solutionId, version],
    );
    return found && this.remember(new Definition(Model.of(found.state.parts)));
  }
}
