import { Injectable } from '@nestjs/common';
import type { Session, Writer } from '@remit/database';
import { quote, Refusal } from '@remit/kernel';
import { isEmail } from 'class-validator';
import { Person } from './person.entity.js';

function addressOf(given: string): string {
  const email = given.trim().toLowerCase();
  if (!isEmail(email, { require_tld: false })) throw new Refusal('invalid', `${quote(given)} is not an email address.`);
  return email;
}

@Injectable()
export class People {
  find(db: Session, email: string): Promise<Person | null> {
    return db.orm.findOneBy(Person, { email: addressOf(email) });
  }

  /** The person with this address, who is made if Remit does not know them yet. */
  async ensure(writer: Writer, given: string): Promise<Person> {
    const { orm } = writer.tx;
    const email = addressOf(given);
    await orm.createQueryBuilder().insert().into(Person).values({ id: writer.newId(), email }).orIgnore().execute();
    return orm.findOneByOrFail(Person, { email });
  }
}
