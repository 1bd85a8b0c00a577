import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Default, Doc, readInput, Refusal, schemaOf } from '@remit/kernel';
import { IsBoolean, IsInt, IsNumber, IsOptional, IsString, Matches, Max, Min } from 'class-validator';
import { readAllowList, type AllowList } from './egress/address-rules.js';
import { SetupError } from './setup-error.js';

/** The environment variables that Remit reads. The reference page on settings is made from this class. */
export class Settings {
  @Doc('The port to serve on.')
  @Default(4700)
  @IsInt()
  @Min(1)
  @Max(65535)
  readonly PORT!: number;

  @Doc('The address to bind.')
  @Default('127.0.0.1')
  @IsString()
  readonly REMIT_HOST!: string;

  @Doc('The origin at which people and clients reach the server. Default: `http://localhost:<PORT>`.')
  @IsOptional()
  @Matches(/^https?:\/\/[^/?#@\s]+\/?$/)
  readonly REMIT_PUBLIC_URL?: string;

  @Doc('Where the embedded database and the master key live. Default: `~/.local/share/remit`.')
  @IsOptional()
  @IsString()
  readonly REMIT_DATA_DIR?: string;

  @Doc('A PostgreSQL 15+ database whose user owns it and may create roles. Default: an embedded one.')
  @IsOptional()
  @Matches(/^postgres(ql)?:\/\//)
  readonly DATABASE_URL?: string;

  @Doc('A Redis for the job queue and the rate limits. Default: the queue lives in PostgreSQL.')
  @IsOptional()
  @Matches(/^rediss?:\/\//)
  readonly REDIS_URL?: string;

  @Doc('S3-compatible storage for a copy of all apps and artifacts: `https://<host>/<bucket>[/<folder>]`.')
  @IsOptional()
  @Matches(/^https?:\/\/[^/?#@\s]+(\/[\w.-]+)+\/?$/)
  readonly REMIT_S3_URL?: string;

  @Doc("That storage's region.")
  @Default('us-east-1')
  @IsString()
  readonly REMIT_S3_REGION!: string;

  @Doc('The id of a key that may list, read, write and delete there.')
  @IsOptional()
  @IsString()
  readonly REMIT_S3_ACCESS_KEY?: string;

  @Doc("That key's secret.")
  @IsOptional()
  @IsString()
  readonly REMIT_S3_SECRET_KEY?: string;

  @Doc('The mail server, such as `smtps://user:password@host`. Default: mail is printed on the terminal.')
  @IsOptional()
  @Matches(/^smtps?:\/\//)
  readonly SMTP_URL?: string;

  @Doc('The sender of mail. Default: `remit@` the public host.')
  @IsOptional()
  @IsString()
  readonly REMIT_MAIL_FROM?: string;

  @Doc('32 random bytes in base64, the same on every replica. Default: a file made in the data directory.')
  @IsOptional()
  @Matches(/^[\w+/-]{43}=?$/)
  readonly REMIT_MASTER_KEY?: string;

  @Doc('For `remit master-key rotate`: the key that takes the place of `REMIT_MASTER_KEY`.')
  @IsOptional()
  @Matches(/^[\w+/-]{43}=?$/)
  readonly REMIT_NEW_MASTER_KEY?: string;

  @Doc(
    'What this process does, with commas between: `api`, `worker`, or `runner`, which is both and also has the apps.',
  )
  @Default('api,worker,runner')
  @Matches(/^(api|worker|runner)(,(api|worker|runner))*$/)
  readonly REMIT_ROLES!: string;

  @Doc("The runner's own origin. A process without that role passes the calls that need apps' files on to it.")
  @IsOptional()
  @Matches(/^https?:\/\/[^/?#@\s]+\/?$/)
  readonly REMIT_RUNNER_URL?: string;

  @Doc('The domain under which each app gets a host. Its subdomains must lead to this server. Default: `localhost`.')
  @IsOptional()
  @Matches(/^[a-z0-9-]+(\.[a-z0-9-]+)+$/)
  readonly REMIT_APPS_DOMAIN?: string;

  @Doc('`one` if all apps belong to one company. With `many`, public apps need their domain on the Public Suffix List.')
  @Default('many')
  @Matches(/^(one|many)$/)
  readonly REMIT_APPS_TENANTS!: string;

  @Doc('The npm registry from which apps may add packages, with `user:password@` if it needs them. Default: none.')
  @IsOptional()
  @Matches(/^https?:\/\/[^\s?#]+$/)
  readonly REMIT_PACKAGE_REGISTRY?: string;

  @Doc("A folder with the files that new apps start from. Default: Remit's own seed.")
  @IsOptional()
  @IsString()
  readonly REMIT_APP_SEED?: string;

  @Doc('How long an app stays awake after its last request.')
  @Default(300)
  @IsInt()
  @Min(1)
  readonly REMIT_APP_IDLE_SECONDS!: number;

  @Doc('Who owns the development workspace that the first start makes.')
  @Default('owner@localhost')
  @IsString()
  readonly REMIT_OWNER_EMAIL!: string;

  @Doc("The email addresses of the instance's staff, with commas between. They review, take down and set plans.")
  @IsOptional()
  @Matches(/^\s*[^\s,@]+@[^\s,@]+\s*(,\s*[^\s,@]+@[^\s,@]+\s*)*$/)
  readonly REMIT_OPERATORS?: string;

  @Doc('A JSON file of plans, with their prices and limits. Default: one free plan, which only meters.')
  @IsOptional()
  @IsString()
  readonly REMIT_PLANS?: string;

  @Doc('How often use is posted to the ledger.')
  @Default(10)
  @IsNumber()
  @Min(0.05)
  readonly REMIT_METER_SECONDS!: number;

  @Doc('The key of the Stripe account that takes top-ups. Default: none, and operators credit balances.')
  @IsOptional()
  @IsString()
  readonly STRIPE_SECRET_KEY?: string;

  @Doc('The signing secret of the Stripe webhook that leads to `/stripe/events`.')
  @IsOptional()
  @IsString()
  readonly STRIPE_WEBHOOK_SECRET?: string;

  @Doc("The origin of a proxy or stand-in for Stripe's API. Default: Stripe's own.")
  @IsOptional()
  @Matches(/^https?:\/\/[^/?#@\s]+\/?$/)
  readonly STRIPE_API_URL?: string;

  @Doc('How long a call waits for a person or an exec before it returns a handle.')
  @Default(45)
  @IsNumber()
  @Min(0)
  @Max(45)
  readonly REMIT_WAIT_SECONDS!: number;

  @Doc('Private or plain-http destinations that Remit may fetch from, as `host:port` with commas between.')
  @IsOptional()
  @IsString()
  readonly REMIT_EGRESS_ALLOW?: string;

  @Doc('Whether OAuth clients may name a URL that describes them. Set `false` if the server cannot reach the internet.')
  @Default(true)
  @IsBoolean()
  readonly REMIT_CLIENT_DOCUMENTS!: boolean;

  @Doc('The URL of terms that people accept before they use the console or connect a client. A new URL asks again.')
  @IsOptional()
  @Matches(/^https?:\/\/\S+$/)
  readonly REMIT_TERMS_URL?: string;

  @Doc("How many proxies stand before the server. A visitor's address is read from that far back in `X-Forwarded-For`.")
  @Default(0)
  @IsInt()
  @Min(0)
  readonly REMIT_PROXIES!: number;

  @Doc('The most requests that one grant may make in a minute.')
  @Default(1_200_000)
  @IsInt()
  @Min(1)
  readonly REMIT_CALLS_PER_MINUTE!: number;

  @Doc('The most calls that one workspace may have under way in one process. All together may have twice as many.')
  @Default(1000)
  @IsInt()
  @Min(1)
  readonly REMIT_CALLS_AT_ONCE!: number;

  @Doc('The most sign-in and OAuth requests that one IP address may make in a minute.')
  @Default(3000)
  @IsInt()
  @Min(1)
  readonly REMIT_SIGN_INS_PER_MINUTE!: number;
}

function readSettings(env: NodeJS.ProcessEnv): Settings {
  const schema = schemaOf(Settings);
  const given = Object.keys(schema.properties).flatMap((name) => (env[name] ? [[name, env[name]]] : []));
  try {
    return Object.assign(new Settings(), readInput(schema, Object.fromEntries(given)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The value may hold a password, so the message stops before it.
    throw new SetupError(`Bad setting: ${error.message.replace(/; got .*$/s, '.')}`);
  }
}

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** Validated settings, and what follows from them. */
export class Config {
  readonly settings: Settings;
  readonly dataDir: string;
  /** The origin in every link that Remit hands out. */
  readonly publicUrl: string;
  /** The origins that are this server: the public one, and the loopback ones if that is where it lives. */
  readonly origins: ReadonlySet<string>;
  readonly waitMs: number;
  readonly operators: ReadonlySet<string>;
  readonly egressAllow: AllowList;

  constructor(env: NodeJS.ProcessEnv) {
    this.settings = readSettings(env);
    const { PORT, REMIT_DATA_DIR, REMIT_PUBLIC_URL, REMIT_WAIT_SECONDS } = this.settings;
    const loopback = LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${PORT}`).origin);
    if (REMIT_PUBLIC_URL !== undefined && !URL.canParse(REMIT_PUBLIC_URL)) {
      throw new SetupError('Bad setting: REMIT_PUBLIC_URL must be an origin, such as https://remit.example.com.');
    }
    this.dataDir = resolve(REMIT_DATA_DIR ?? join(homedir(), '.local/share/remit'));
    this.publicUrl = new URL(REMIT_PUBLIC_URL ?? `http://localhost:${PORT}`).origin;
    this.origins = new Set(loopback.includes(this.publicUrl) ? loopback : [this.publicUrl]);
    this.operators = new Set(this.settings.REMIT_OPERATORS?.toLowerCase().match(/[^\s,]+/g));
    this.waitMs = REMIT_WAIT_SECONDS * 1000;
    const egressAllow = readAllowList(this.settings.REMIT_EGRESS_ALLOW ?? '');
    if (!egressAllow)
      throw new SetupError('Bad setting: REMIT_EGRESS_ALLOW must list host:port pairs, such as idp:443.');
    this.egressAllow = egressAllow;
  }

  hasRole(role: 'api' | 'worker' | 'runner'): boolean {
    const roles = this.settings.REMIT_ROLES.split(',');
    // The runner answers apps' requests, and works on their execs and schedules.
    return roles.includes(role) || roles.includes('runner');
  }
}
