import { Injectable } from '@nestjs/common';
import type { Session, Writer } from '@remit/database';
import { quote, Refusal } from '@remit/kernel';
import { isEmail } from 'class-validator';
import { Person } from './person.entity.js';

/** Service accounts have addresses in a domain that cannot exist, and that no person may claim. */
const SERVICE_DOMAIN = '.service.invalid';

export const serviceAddress = (name: string, slug: string): string => `${name}@${slug}${SERVICE_DOMAIN}`;

export function addressOf(given: string): string {
  const email = given.trim().toLowerCase();
  if (isEmail(email, { require_tld: false }) && !email.endsWith(SERVICE_DOMAIN)) return email;
  throw new Refusal('invalid', `${quote(given)} is not a person's email address.`);
}

@Injectable()
export class People {
  find(db: Session, email: string): Promise<Person | null> {
    return db.orm.findOneBy(Person, { email: addressOf(email) });
  }

  /**
   * The person with this address, who is made if Remit does not know them yet.
   * @param vouchedBy The workspace whose directory or provider names them, if it is one of those that does.
   */
  ensure(writer: Writer, email: string, vouchedBy: string | null = null): Promise<Person> {
    return this.insert(writer, { email: addressOf(email), vouchedBy });
  }

  /** The stand-in for a person that a service account's calls and versions name. */
  ensureService(writer: Writer, name: string, slug: string): Promise<Person> {
    return this.insert(writer, { email: serviceAddress(name, slug), name });
  }

  private async insert(writer: Writer, person: Pick<Person, 'email'> & Partial<Person>): Promise<Person> {
    const { orm } = writer.tx;
    await orm
      .createQueryBuilder()
      .insert()
      .into(Person)
      .values({ id: writer.newId(), ...person })
      .orIgnore()
      .execute();
    return orm.findOneByOrFail(Person, { email: person.email });
  }
}
