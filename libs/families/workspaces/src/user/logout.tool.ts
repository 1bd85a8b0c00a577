import { Credentials } from '@remit/identity';
import { Default, Doc, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsInt } from 'class-validator';

class Logout {
  @Doc('End the sign-in of every browser, not only this one.')
  @Default(false)
  @IsBoolean()
  readonly everywhere!: boolean;
}

class LoggedOut {
  @Doc('How many sign-ins ended.') @IsInt() readonly count!: number;
}

@Tool({
  name: 'user_logout',
  summary: "End this browser's sign-in, or all of them. Connected clients stay connected.",
  effect: 'execute',
  level: 'none',
  permission: 'self',
  input: Logout,
  output: LoggedOut,
  refuses: [],
  example: {},
})
export class LogoutTool implements Handler<Logout, LoggedOut> {
  constructor(private readonly credentials: Credentials) {}

  async run({ everywhere }: Logout, { tx, caller }: Call): Promise<LoggedOut> {
    return { count: await this.credentials.endSessions(tx, caller, everywhere) };
  }
}
