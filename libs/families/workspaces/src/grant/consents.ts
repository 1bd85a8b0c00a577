import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import {
  Authenticator,
  DEFAULT_GRANT_DAYS,
  Grants,
  OAuthServer,
  policyOf,
  type Authorization,
  type Caller,
  type Grant,
  type Scope,
} from '@remit/identity';
import { Default, Doc, EFFECTS, IsListOf, quote, Refusal } from '@remit/kernel';
import { AccessEvents, Catalogue } from '@remit/pipeline';
import { ArrayMinSize, IsBoolean } from 'class-validator';
import { Terms } from '../user/terms.js';
import { scopeOf, WantedScope } from './grant.shapes.js';
import { Offers, type Allowance } from './offers.js';

export class Consent extends WantedScope {
  @Doc('The slugs of the workspaces that the client may reach.')
  @IsListOf({ type: 'string' })
  @ArrayMinSize(1)
  readonly workspaces!: readonly string[];

  @Doc('Whether the client may ask for a yes or no in its own window.')
  @Default(false)
  @IsBoolean()
  readonly asks_in_client!: boolean;
}

export interface Choice {
  readonly slug: string;
  readonly name: string;
  readonly ask_in_client: boolean;
  readonly allowances: readonly Scope[];
}

/** Turns a person's answer to an OAuth client into a grant, and ends the grant when the client gives it up. */
@Injectable()
export class Consents {
  constructor(
    private readonly database: Database,
    private readonly events: AccessEvents,
    private readonly authenticator: Authenticator,
    private readonly grants: Grants,
    private readonly offers: Offers,
    private readonly terms: Terms,
    private readonly catalogue: Catalogue,
    server: OAuthServer,
  ) {
    server.onGrantEnded((personId, grantId) => this.end(personId, grantId));
  }

  choicesOf({ seats }: Caller): Promise<Choice[]> {
    return Promise.all(
      seats.map(async (seat) => {
        const { id, slug, name } = seat.workspace;
        const found = await this.offers.allowances(this.database.reader(id), seat);
        const allowances = found.map(({ effect, families }) => ({ effect, families }));
        return { slug, name, ask_in_client: policyOf(seat).askInClient, allowances };
      }),
    );
  }

  give({ person, seats: all }: Caller, asked: Authorization, consent: Consent): Promise<Grant> {
    return this.events.record({ name: 'oauth consent' }, async (event) => {
      const { tx } = event;
      const seats = all.filter(({ workspace }) => consent.workspaces.includes(workspace.slug));
      event.by(person.id, seats);
      const stranger = consent.workspaces.find((slug) => !seats.some(({ workspace }) => workspace.slug === slug));
      if (stranger !== undefined) throw new Refusal('not_found', `You reach no workspace ${quote(stranger)}.`);
      if (EFFECTS.indexOf(consent.effect) > EFFECTS.indexOf(asked.effect)) {
        throw new Refusal('invalid', `The client asked for no more than the scope ${asked.effect}.`);
      }
      await this.terms.check(tx, person.id);

      const scope = scopeOf(consent, this.catalogue.families);
      const allowances: Allowance[] = [];
      for (const seat of seats) {
        allowances.push(await tx.within(seat.workspace.id, () => this.offers.covering(tx, seat, scope)));
      }
      const [notAfter] = allowances.flatMap(({ expiresAt }) => expiresAt ?? []).sort((a, b) => +a - +b);
      const grant = await this.grants.create(event, person.id, {
        ...{ ...scope, name: asked.client, days: DEFAULT_GRANT_DAYS, notAfter },
        asksInClient: consent.asks_in_client && seats.some((seat) => policyOf(seat).askInClient),
      });
      for (const [index, { workspace, memberId }] of seats.entries()) {
        const reach = { member: { id: memberId, personId: person.id }, offerId: allowances[index]?.id };
        await tx.within(workspace.id, () => this.grants.seat(event, grant, reach));
      }
      return grant;
    });
  }

  private async end(personId: string, id: string): Promise<void> {
    const caller = await this.authenticator.again(personId, id);
    if (!caller) return;
    await this.events.record({ name: 'oauth revocation', authorized: 'standing' }, async (event) => {
      event.by(personId, caller.seats);
      event.through(id);
      for (const { workspace } of caller.seats) {
        await event.tx.within(workspace.id, () => this.grants.revoke(event, { id }));
      }
    });
  }
}
