import { Injectable } from '@nestjs/common';
import { inPerson, type Caller, type Seat } from '@remit/identity';
import { EFFECTS, holds, PERMISSIONS, quote, Refusal, type Level } from '@remit/kernel';
import { Config } from '@remit/platform';
import { Catalogue } from './catalogue/catalogue.js';
import type { CataloguedTool } from './catalogue/catalogued-tool.js';
import { Levels } from './levels/levels.js';

export interface Offer {
  readonly tool: CataloguedTool;
  readonly level: Level;
}

/** One answer for a name that does not exist and for a tool that is withheld, so the two cannot be told apart. */
export function unknownTool(name: string): Refusal {
  return new Refusal('unknown_tool', `There is no tool ${quote(name)} for you. Find one with tool_search.`);
}

const notOperator = (): Refusal =>
  new Refusal('not_operator', 'This is for the operators in REMIT_OPERATORS, signed in by emailed link or passkey.');

/** Who may call which tool. Lists and calls ask the same question here, so they cannot disagree. */
@Injectable()
export class Access {
  constructor(
    private readonly config: Config,
    private readonly catalogue: Catalogue,
    private readonly levels: Levels,
  ) {}

  async levelOf(seat: Seat | undefined, tool: CataloguedTool): Promise<Level> {
    return seat ? (await this.levels.of(seat.workspace)).levelOf(tool.spec) : tool.spec.level;
  }

  /** Returns the tool's level, or throws why this caller may not call it from this seat. */
  async authorize(caller: Caller, seat: Seat | undefined, tool: CataloguedTool): Promise<Level> {
    const level = await this.levelOf(seat, tool);
    const objection = this.objection(caller, seat, { tool, level });
    if (objection) throw objection();
    return level;
  }

  /** The tools that the caller may call in at least one of these seats. */
  async offers(caller: Caller, seats: readonly Seat[] = caller.seats): Promise<Offer[]> {
    const offers = new Map<string, Offer>();
    for (const seat of seats.length > 0 ? seats : [undefined]) {
      const table = seat && (await this.levels.of(seat.workspace));
      for (const tool of seat ? await this.catalogue.of(seat.workspace) : this.catalogue.tools) {
        const offer = { tool, level: table?.levelOf(tool.spec) ?? tool.spec.level };
        if (!this.objection(caller, seat, offer) && !offers.has(tool.name)) offers.set(tool.name, offer);
      }
    }
    return [...offers.values()];
  }

  /**
   * Tells which tools the caller may know of: those that they may call and, if they may ask to set levels, the
   * workspace's own tools that only a level keeps from them.
   */
  async sight(caller: Caller, seat: Seat): Promise<(tool: CataloguedTool) => Offer | undefined> {
    const table = await this.levels.of(seat.workspace);
    const open = (tool: CataloguedTool, level: Level): boolean => !this.objection(caller, seat, { tool, level });
    const exposes = this.catalogue.tools.some(
      (tool) => tool.spec.permission === 'levels:set' && open(tool, table.levelOf(tool.spec)),
    );
    return (tool) => {
      const level = table.levelOf(tool.spec);
      return open(tool, exposes && tool.spec.since !== undefined ? 'ask' : level) ? { tool, level } : undefined;
    };
  }

  /** A workspace's provider can claim any address, so its word alone makes nobody an operator. */
  operates({ person, grant, session }: Caller): boolean {
    return !grant && session?.ownsAccount === true && this.config.operators.has(person.email);
  }

  /** The refusal is made on demand, because a list meets hundreds of objections and reports none. */
  private objection(caller: Caller, seat: Seat | undefined, { tool, level }: Offer): (() => Refusal) | undefined {
    const { grant } = caller;
    const { name, family, spec } = tool;
    const forbidden = (why: string) => (): Refusal => new Refusal('forbidden', `${name} ${why}`);
    if (!inPerson(caller) && (level === 'deny' || level === 'none')) return () => unknownTool(name);
    if (tool.router) return undefined;
    if (spec.permission === 'instance:operate') return this.operates(caller) ? undefined : notOperator;
    if (spec.permission !== 'self' && !(seat && holds(seat.role, spec.permission))) {
      const role = PERMISSIONS[spec.permission];
      return forbidden(`needs the permission ${spec.permission}, which comes with the role ${role}. Ask an admin.`);
    }
    if (seat && tool.admits?.(seat) === false) return forbidden('is closed to your groups. Ask an admin.');
    if (!grant) return undefined;
    if (EFFECTS.indexOf(spec.effect) > EFFECTS.indexOf(grant.effect)) {
      return forbidden(`needs the scope ${spec.effect}, and this grant has only ${grant.effect}. Ask for a wider one.`);
    }
    // A grant that is kept to some families can still learn who it is and follow its own calls.
    const basic = spec.permission === 'self' || spec.permission === 'calls:follow';
    if (grant.families && !basic && !grant.families.includes(family) && !grant.families.includes(name)) {
      return forbidden(`belongs to the family ${family}, which this grant's scope leaves out. Ask for a wider one.`);
    }
    return undefined;
  }
}
