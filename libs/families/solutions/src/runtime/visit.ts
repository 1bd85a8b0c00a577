import { Injectable } from '@nestjs/common';
import { holds, quote, Refusal } from '@remit/kernel';
import { Objects, type Reach, type Reaching, type Source } from '@remit/objects';
import type { Call } from '@remit/pipeline';
import type { Grid } from '../grid/grid.shapes.js';
import { labelOf } from '../model/labels.js';
import { choices, type Model } from '../model/model.js';
import { fill } from '../model/templates.js';
import { Definitions } from '../solution/definitions.js';
import type { Environment, Release, Solution } from '../solution/solution.shapes.js';
import { admits, builds, releaseFor, Solutions } from '../solution/solutions.js';
import type { Action } from '../workflow/workflow.shapes.js';
import type { ActionOffer } from './runtime.shapes.js';
import { Viewer } from './viewer.js';

export const takesRecord = ({ object, does }: Action): boolean => object !== undefined && does !== 'create';

/** A release as one person meets it, with the grids and actions that are for them. */
export class Visit extends Viewer {
  constructor(
    call: Reaching,
    readonly solution: Solution,
    readonly environment: Environment,
    readonly release: Release,
    model: Model,
    reach: Reach,
  ) {
    super(call, model, reach);
  }

  sees({ groups, source }: Grid): boolean {
    const { seat } = this.call;
    return (builds(seat) || admits(groups, seat)) && this.source(source) !== undefined;
  }

  /** A grid, and what it reads. */
  grid(name: string): { grid: Grid; source: Source } {
    const grid = this.model.find('grid', name);
    const source = grid && this.sees(grid) ? this.source(grid.source) : undefined;
    if (grid && source) return { grid, source };
    const known = this.model.all('grid').flatMap((other) => (this.sees(other) ? other.name : []));
    throw new Refusal('not_found', `There is no grid ${quote(name)} that you may see.${choices(name, known)}`);
  }

  /** In production an action's groups bind builders too. */
  objection({ groups, object, does }: Action): string | undefined {
    const { seat } = this.call;
    if (!holds(seat.role, 'records:write')) return 'Viewers trigger no actions.';
    if (!admits(groups, seat) && !(builds(seat) && this.environment !== 'production'))
      return 'It is for other groups than yours.';
    if (object === undefined || this.reach.object(object)?.may(does === 'run' ? 'read' : does)) return undefined;
    return 'None of your groups may do that with these records.';
  }

  action(name: string): Action {
    const action = this.model.find('action', name);
    if (!action) {
      const known = this.model.all('action').flatMap((other) => (this.objection(other) ? [] : other.name));
      throw new Refusal('not_found', `There is no action ${quote(name)}.${choices(name, known)}`);
    }
    const objection = this.objection(action);
    if (objection) throw new Refusal('forbidden', `You may not trigger ${quote(name)}. ${objection} Ask an admin.`);
    return action;
  }

  offer(action: Action | undefined): ActionOffer | undefined {
    if (!action || this.objection(action)) return undefined;
    const { name, form, confirm, does } = action;
    return {
      name,
      label: labelOf(action),
      confirm,
      form: form !== undefined,
      on_record: takesRecord(action),
      archives: does === 'archive',
    };
  }

  /** Those of these records that an action applies to. */
  async applicable({ object = '', when }: Action, ids: readonly string[]): Promise<readonly string[]> {
    const source = this.source(object);
    return when && source ? this.matching(source, fill(when, this.scope), ids) : ids;
  }
}

@Injectable()
export class Visits {
  constructor(
    private readonly solutions: Solutions,
    private readonly definitions: Definitions,
    private readonly objects: Objects,
  ) {}

  /** Without an environment it is production, or for a builder the current version of what is not published. */
  async open(call: Call, ref: { readonly solution: string; readonly environment?: Environment }): Promise<Visit> {
    const solution = await this.solutions.named(call, ref.solution);
    const environment =
      ref.environment ?? (solution.aspects.production || !builds(call.seat) ? 'production' : 'current');
    const release = releaseFor(call.seat, solution, environment);
    if (release) return this.of(call, solution, environment, release);
    const help = builds(call.seat) ? ' Use solution_publish, or the environment current.' : '';
    throw new Refusal('not_found', `${quote(solution.name)} is not open to you in ${environment}.${help}`);
  }

  async of(call: Reaching, solution: Solution, environment: Environment, release: Release): Promise<Visit> {
    const [definition, whole, reach] = await Promise.all([
      this.definitions.of(call.db, solution.id, release),
      this.objects.whole(call),
      this.objects.reach(call),
    ]);
    return new Visit(call, solution, environment, release, definition.model(whole, release.variables), reach);
  }
}
