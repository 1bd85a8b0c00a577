import { randomBytes } from 'node:crypto';
import { Logger } from '@nestjs/common';
import * as otel from '@opentelemetry/api';
import { defaultResource, resourceFromAttributes } from '@opentelemetry/resources';
import { startNodeSdk } from '@opentelemetry/sdk-node';
import { Refusal } from '@remit/kernel';
import type { Ending, Observer, Trace } from '@remit/pipeline';
import { VERSION, type Config } from '@remit/platform';

const SECONDS = {
  unit: 's',
  advice: {
    explicitBucketBoundaries: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 45, 120, 600],
  },
};

/** A trace's id is its call's correlation id, which joins the spans of all processes and finds them from an audit row. */
const ids = {
  next: '',
  generateTraceId: (): string => ids.next,
  generateSpanId: (): string => randomBytes(8).toString('hex'),
};

/** Few enough values to be a metric's attributes. A refusal's message may quote an argument, so it stays out. */
function kindOf({ tool, effect }: Trace, ending: Ending): otel.Attributes {
  const refused = ending instanceof Refusal;
  return {
    'remit.tool': tool,
    ...(effect && { 'remit.effect': effect }),
    ...(refused ? { 'remit.outcome': 'refused', 'remit.refusal': ending.code } : { 'remit.outcome': ending }),
  };
}

class Spans implements Observer {
  private readonly tracer = otel.trace.getTracer('remit', VERSION);
  private readonly meter = otel.metrics.getMeter('remit', VERSION);
  private readonly instruments = { call: this.instrumentsFor('call'), exec: this.instrumentsFor('exec') };
  private readonly delay = this.meter.createHistogram('remit.exec.delay', {
    ...SECONDS,
    description: 'The age of execs when a try starts.',
  });
  /** The execs under way, by correlation id, as the parents of the calls that they make. */
  private readonly parents = new Map<string, otel.Context>();

  call(trace: Trace): (ending: Ending) => void {
    const parent = this.parents.get(trace.correlationId);
    return this.begin('call', trace, { kind: parent ? otel.SpanKind.INTERNAL : otel.SpanKind.SERVER }, parent).end;
  }

  exec(trace: Trace, { id, createdAt }: { id: string; createdAt: Date }): (ending: Ending) => void {
    const { correlationId } = trace;
    this.delay.record(Math.max(0, Date.now() - createdAt.getTime()) / 1000);
    const options = { kind: otel.SpanKind.CONSUMER, attributes: { 'remit.exec.id': id } };
    const { span, end } = this.begin('exec', trace, options, this.parents.get(correlationId));
    if (this.parents.has(correlationId)) return end;
    this.parents.set(correlationId, otel.trace.setSpan(otel.ROOT_CONTEXT, span));
    return (ending) => {
      this.parents.delete(correlationId);
      end(ending);
    };
  }

  private begin(
    what: 'call' | 'exec',
    trace: Trace,
    options: otel.SpanOptions,
    parent = otel.ROOT_CONTEXT,
  ): { span: otel.Span; end: (ending: Ending) => void } {
    const [{ duration, active }, began] = [this.instruments[what], performance.now()];
    ids.next = trace.correlationId.replaceAll('-', '');
    const span = this.tracer.startSpan(what, options, parent);
    active.add(1);
    const end = (ending: Ending): void => {
      const kind = kindOf(trace, ending);
      active.add(-1);
      duration.record((performance.now() - began) / 1000, kind);
      if (ending instanceof Refusal && ending.status >= 500) span.setStatus({ code: otel.SpanStatusCode.ERROR });
      span.updateName(`${what} ${trace.tool}`).setAttributes(kind);
      span
        .setAttributes({ 'remit.workspace.id': trace.workspaceId, 'remit.grant.id': trace.grantId ?? undefined })
        .end();
    };
    return { span, end };
  }

  private instrumentsFor(what: string): { duration: otel.Histogram; active: otel.UpDownCounter } {
    return {
      duration: this.meter.createHistogram(`remit.${what}.duration`, {
        ...SECONDS,
        description: `How long ${what}s take.`,
      }),
      active: this.meter.createUpDownCounter(`remit.${what}.active`, { description: `The ${what}s under way.` }),
    };
  }
}

export function startObserving({ settings }: Config): { sdk: { shutdown(): Promise<void> }; observer: Observer } {
  const own = { 'service.name': 'remit', 'service.version': VERSION, 'remit.roles': settings.REMIT_ROLES };
  const sdk = startNodeSdk({ baseResource: defaultResource().merge(resourceFromAttributes(own)), idGenerator: ids });
  if (!process.env.OTEL_LOG_LEVEL) {
    const log = (message: string): void => Logger.warn(message, 'Telemetry');
    const logger = { error: log, warn: log, info: log, debug: log, verbose: log };
    otel.diag.setLogger(logger, { logLevel: otel.DiagLogLevel.WARN, suppressOverrideMessage: true });
  }
  const observer = new Spans();
  // Libraries that find a provider make spans of their own, which can quote what a caller sent.
  for (const api of [otel.trace, otel.metrics, otel.propagation, otel.context]) api.disable();
  return { sdk, observer };
}
