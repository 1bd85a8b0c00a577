import { Injectable } from '@nestjs/common';
import { Database, NO_WORKSPACE } from '@remit/database';
import {
  asSignedIn,
  Authenticator,
  chosenSeats,
  Credentials,
  LINK_MINUTES,
  Passkeys,
  People,
  Person,
  SESSION_SECONDS,
  SIGNING_IN,
  SignInLinks,
} from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { AccessEvents, type AccessEvent } from '@remit/pipeline';
import { Config, Mailer } from '@remit/platform';

/** The two ways in which a person shows that an account is theirs. Each returns a session's secret. */
@Injectable()
export class SignIns {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly events: AccessEvents,
    private readonly authenticator: Authenticator,
    private readonly credentials: Credentials,
    private readonly people: People,
    private readonly links: SignInLinks,
    private readonly passkeys: Passkeys,
    private readonly mailer: Mailer,
  ) {}

  /** Does nothing for an address that Remit does not know. */
  async mailLink(email: string): Promise<void> {
    const url = await this.database.transaction(NO_WORKSPACE, async (tx) => {
      const person = await this.people.find(tx, email);
      return person && this.links.create(tx, person.id);
    });
    if (url === null) return;
    await this.mailer.send({
      to: email,
      subject: 'Sign in to Remit',
      text:
        `This link signs you in to Remit at ${new URL(this.config.publicUrl).host}. ` +
        `It works once, for ${LINK_MINUTES} minutes.\n\n${url}\n\nIf you did not ask for it, ignore this mail.`,
    });
  }

  byLink(link: string): Promise<string> {
    return this.events.record({ name: 'sign-in by link' }, async (event) => {
      const personId = await this.links.spend(event.tx, link);
      if (personId !== undefined) return this.open(event, personId);
      throw new Refusal('expired', `This link no longer works. A link works once, for ${LINK_MINUTES} minutes.`);
    });
  }

  byPasskey(response: object): Promise<string> {
    return this.events.record({ name: 'sign-in by passkey' }, async (event) =>
      this.open(event, await this.passkeys.verify(event.tx, SIGNING_IN, response)),
    );
  }

  private async open(event: AccessEvent, personId: string): Promise<string> {
    const signIn = { ownsAccount: true, signedOn: [] };
    const caller = await this.authenticator.again(personId, null);
    event.by(personId, caller && chosenSeats(asSignedIn(caller, { ...signIn, since: new Date().toISOString() })));
    await event.tx.orm.update(Person, personId, { signedInAt: new Date() });
    return this.credentials.issue(event.tx, 'session', { personId, signIn, seconds: SESSION_SECONDS });
  }
}
