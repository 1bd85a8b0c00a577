import { Injectable } from '@nestjs/common';
import { GroupDirectory, type Seat } from '@remit/identity';
import type { Named } from '@remit/objects';
import type { Call } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { Edits } from '../edit/edits.js';
import {
  ENVIRONMENTS,
  type Environment,
  type EnvironmentSummary,
  type Solution,
  type SolutionDetails,
  type SolutionSummary,
} from './solution.shapes.js';
import { builds, releaseFor, settingsInWords } from './solutions.js';

/** How solutions are shown. */
@Injectable()
export class SolutionViews {
  constructor(
    private readonly config: Config,
    private readonly groups: GroupDirectory,
    private readonly edits: Edits,
  ) {}

  urlOf({ workspace }: Seat, { name }: Solution, environment: Environment): string {
    return `${this.config.publicUrl}/run/${workspace.slug}/${encodeURIComponent(name)}/${environment}`;
  }

  environments(seat: Seat, solution: Solution): EnvironmentSummary[] {
    return ENVIRONMENTS.filter((name) => builds(seat) || name === 'production').map((name) => {
      const version = releaseFor(seat, solution, name)?.version ?? null;
      return { name, version, url: version === null ? null : this.urlOf(seat, solution, name) };
    });
  }

  /** Those who do not build it know only what is published. */
  summary(seat: Seat, solution: Solution, groups: readonly Named[]): SolutionSummary {
    const settings = builds(seat)
      ? settingsInWords(solution.settings, groups)
      : { ...solution.aspects.production?.settings, groups: undefined };
    return { name: solution.name, ...settings, environments: this.environments(seat, solution) };
  }

  async details({ db, seat }: Call, solution: Solution): Promise<SolutionDetails> {
    const [groups, edit] = await Promise.all([this.groups.all(db), this.edits.openOn(db, solution)]);
    return {
      ...this.summary(seat, solution, groups),
      ...{ version: solution.version, frozen: solution.aspects.freeze?.frozen ?? false },
      open_edit: edit && { edit: edit.id, person: edit.person, client: edit.client, began_at: edit.began_at },
    };
  }
}
