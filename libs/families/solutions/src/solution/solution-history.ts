import { Injectable } from '@nestjs/common';
import type { Thing } from '@remit/governance';
import type { Call } from '@remit/pipeline';
import type { Part } from '../model/model.js';
import { flatOutline } from '../model/outline.js';
import { Dictionary } from '../model/storage.js';
import type { Solution } from './solution.shapes.js';
import { builds, headOutline, Solutions } from './solutions.js';

type State = Pick<Solution, 'name' | 'settings'> & { readonly parts: Part[] };

/** How history finds solutions. It shows their versions in words, with today's names. */
@Injectable()
export class SolutionHistory {
  constructor(private readonly solutions: Solutions) {}

  async find(call: Call, name: string): Promise<Thing | undefined> {
    if (!builds(call.seat)) return undefined;
    const found = await call.db.first<{ id: string }>(
      'SELECT id FROM solution WHERE lower($1) IN (id::text, lower(name)) ORDER BY archived, id DESC',
      [name.normalize()],
    );
    const { reach, groups } = await this.solutions.world(call);
    const show = ({ parts, ...head }: State): Record<string, unknown> => ({
      ...headOutline(head, groups),
      ...flatOutline(Dictionary.of(reach).spoken(parts), groups),
    });
    return found && { id: found.id, show: (state) => show(state as State) };
  }
}
