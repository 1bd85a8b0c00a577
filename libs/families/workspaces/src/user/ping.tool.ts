import { Doc, IsTime, NoParams, Tool } from '@remit/kernel';
import type { Handler } from '@remit/pipeline';
import { VERSION } from '@remit/platform';
import { IsString } from 'class-validator';

class Pong {
  @Doc("The server's version.") @IsString() readonly version!: string;
  @Doc("The server's time.") @IsTime() readonly time!: string;
}

@Tool({
  name: 'server_ping',
  summary: "Get the server's version and time, which proves that the token works.",
  effect: 'read',
  level: 'allow',
  permission: 'self',
  input: NoParams,
  output: Pong,
  refuses: [],
  example: {},
})
export class PingTool implements Handler<NoParams, Pong> {
  run(): Pong {
    return { version: VERSION, time: new Date().toISOString() };
  }
}
