import { Addresses } from '@remit/hosting';
import { Doc, IsTime, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString, MaxLength, MinLength } from 'class-validator';
import { EXAMPLE_APP, OfApp } from '../app/app.shapes.js';
import { Apps } from '../app/apps.js';
import { OBJECT_PATH, Seals } from '../gateway/seals.js';

const SECONDS = 15 * 60;

class ObjectKey extends OfApp {
  @Doc("The object's key in production's bucket.") @IsString() @MinLength(1) @MaxLength(1024) readonly key!: string;
}

class ObjectLink {
  @Doc('Downloads the object, for anyone who has it.') @IsString() readonly url!: string;
  @Doc('When it stops working.') @IsTime() readonly expires_at!: string;
}

@Tool({
  name: 'app_object_url',
  summary: "Make a signed link to one object in an app's bucket, good for 15 minutes.",
  effect: 'execute',
  level: 'none',
  permission: 'apps:build',
  additive: true,
  input: ObjectKey,
  output: ObjectLink,
  refuses: ['not_found'],
  example: { ...EXAMPLE_APP, key: 'attachments/invoice.pdf' },
})
export class ObjectUrlTool implements Handler<ObjectKey, ObjectLink> {
  constructor(
    private readonly apps: Apps,
    private readonly addresses: Addresses,
    private readonly seals: Seals,
  ) {}

  async run({ app: name, key }: ObjectKey, call: Call): Promise<ObjectLink> {
    const { id, label } = await this.apps.find(call, name);
    const link = this.seals.seal(`object ${id}`, key, SECONDS);
    const expires_at = new Date(Date.now() + SECONDS * 1000).toISOString();
    return { url: `${this.addresses.urlOf(label)}${OBJECT_PATH}?link=${link}`, expires_at };
  }
}
