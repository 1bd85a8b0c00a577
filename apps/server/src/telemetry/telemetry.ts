import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { Observation } from '@remit/pipeline';
import { Config } from '@remit/platform';

/** How long a collector that does not answer may hold up a stop. */
const FLUSH_MS = 3000;

/** OpenTelemetry, set by its standard variables. Unless they name somewhere to send to, none of it is loaded. */
@Injectable()
export class Telemetry implements OnApplicationShutdown {
  private sdk: { shutdown(): Promise<void> } | undefined;

  constructor(
    private readonly config: Config,
    private readonly observation: Observation,
  ) {}

  async start(): Promise<void> {
    const { env } = process;
    const exporters = ['TRACES', 'METRICS'].map((signal): [string, string] => {
      const name = `OTEL_${signal}_EXPORTER`;
      const addressed = [env.OTEL_EXPORTER_OTLP_ENDPOINT, env[`OTEL_EXPORTER_OTLP_${signal}_ENDPOINT`]].some(Boolean);
      return [name, env[name]?.length ? env[name] : addressed ? 'otlp' : 'none'];
    });
    if (env.OTEL_SDK_DISABLED?.toLowerCase() === 'true' || exporters.every(([, kind]) => kind === 'none')) return;
    // The library reads these, and would send any signal that has no address to localhost.
    Object.assign(env, Object.fromEntries(exporters), { OTEL_LOGS_EXPORTER: 'none' });
    const { startObserving } = await import('./observer.js');
    ({ sdk: this.sdk, observer: this.observation.observer } = startObserving(this.config));
  }

  async onApplicationShutdown(): Promise<void> {
    const flushed = this.sdk?.shutdown().catch((error: unknown) => Logger.warn(String(error), 'Telemetry'));
    if (flushed) await Promise.race([flushed, sleep(FLUSH_MS, null, { ref: false })]);
  }
}
