import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, freePort, TestPostgres, TestRedis, TestServer } from '@remit/testing';

export const PARTS = ['API server', 'worker', 'runner', 'Redis', 'PostgreSQL'] as const;
export type Part = (typeof PARTS)[number];

interface Killable {
  kill(): Promise<unknown>;
  boot(): Promise<unknown>;
}

/** Two API servers, a worker, the runner, Redis and PostgreSQL, each restarted as a supervisor would. */
export class Deployment {
  private readonly restarts = new Map<object, Promise<void>>();
  private readonly logs: string[] = [];
  private readonly deaths: string[] = [];

  private constructor(
    readonly postgres: TestPostgres,
    private readonly redis: TestRedis,
    readonly runner: TestServer,
    readonly worker: TestServer,
    readonly apis: readonly TestServer[],
  ) {}

  /** @param cleanUp Stops each process that was started, also if another then fails to. */
  static async start(cleanUp: AsyncDisposableStack): Promise<Deployment> {
    const postgres = cleanUp.adopt(await TestPostgres.start(), (started) => started.stop());
    const redis = cleanUp.adopt(await TestRedis.start(), (started) => started.kill());
    const port = await freePort();
    const shared = {
      ...{ DATABASE_URL: postgres.url, REDIS_URL: redis.url, REMIT_PUBLIC_URL: `http://localhost:${port}` },
      REMIT_MASTER_KEY: randomBytes(32).toString('base64'),
    };
    const serve = async (REMIT_ROLES: string, at?: number): Promise<TestServer> =>
      cleanUp.adopt(await TestServer.start({ env: { ...shared, REMIT_ROLES }, port: at }), (server) => server.stop());
    const [runner, worker, ...apis] = await Promise.all([
      serve('api,worker,runner', port),
      serve('worker'),
      serve('api'),
      serve('api'),
    ]);
    const deployment = new Deployment(postgres, redis, runner, worker, apis);
    cleanUp.defer(() => deployment.whole());
    return deployment;
  }

  get servers(): TestServer[] {
    return [this.runner, this.worker, ...this.apis];
  }

  /** All that the servers have printed, in this life and in earlier ones. */
  get log(): string {
    return [...this.logs, ...this.servers.map(({ output }) => output)].join('\n');
  }

  /** The last words of each server that ended without being killed. */
  get crashes(): string[] {
    const dead = this.servers.filter((server) => !server.running && !this.restarts.has(server));
    return [...this.deaths, ...dead.map(lastWords)];
  }

  /** @param which Chooses among the API servers. */
  processOf(part: Part, which: number): TestServer | TestRedis | TestPostgres {
    const { worker, runner, redis, postgres, apis } = this;
    const process = { 'API server': apis[which % apis.length], worker, runner, Redis: redis, PostgreSQL: postgres }[
      part
    ];
    if (!process) throw new Error(`There is no ${part}.`);
    return process;
  }

  async up(process: object): Promise<void> {
    await this.restarts.get(process);
  }

  async whole(): Promise<void> {
    await Promise.all(this.restarts.values());
  }

  /** Kills a process with SIGKILL. It comes back by itself, while others may be killed. */
  async kill(process: TestServer | TestRedis | TestPostgres, downMs: number): Promise<void> {
    const target = process instanceof TestServer ? this.supervised(process) : process;
    await target.kill();
    const restart = sleep(downMs).then(() => target.boot());
    this.restarts.set(
      process,
      restart.then(
        () => void this.restarts.delete(process),
        (error: unknown) => void this.deaths.push(`A process did not come back: ${String(error)}`),
      ),
    );
  }

  private supervised(server: TestServer): Killable {
    return {
      kill: async () => {
        if (!server.running) this.deaths.push(lastWords(server));
        await server.halt('SIGKILL');
        this.logs.push(server.output);
      },
      // A server does not start while the database is away.
      boot: () => eventually(() => server.boot().then(() => true), 180_000),
    };
  }
}

const lastWords = ({ env, output }: TestServer): string =>
  `The server with the roles ${String(env.REMIT_ROLES)} ended by itself: ${output.slice(-1000)}`;
