import { Global, Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { CqrsModule } from '@nestjs/cqrs';
import { AccessEvents } from './access-events.js';
import { Access } from './access.js';
import { Admission } from './admission.js';
import { Approvals } from './approvals/approvals.js';
import { Holds } from './approvals/holds.js';
import { Audit } from './audit/audit.js';
import { Background } from './background.js';
import { Catalogue } from './catalogue/catalogue.js';
import { Commits } from './effects/commits.js';
import { ExecuteHandler } from './effects/execute.handler.js';
import { ProposeHandler } from './effects/propose.handler.js';
import { ReadHandler } from './effects/read.handler.js';
import { Runs } from './effects/runs.js';
import { ExecQueue } from './execs/exec-queue.js';
import { ExecRunner } from './execs/exec-runner.js';
import { ExecWorker } from './execs/exec-worker.js';
import { Execs } from './execs/execs.js';
import { LongWork } from './execs/long-work.js';
import { Gateway } from './gateway.js';
import { Idempotency } from './idempotency.js';
import { Levels } from './levels/levels.js';
import { NestedCalls } from './nested-calls.js';
import { ObjectPort } from './object-port.js';
import { Observation } from './observation.js';
import { Operator } from './operator.js';
import { Outcomes } from './outcomes.js';
import { Proposals } from './proposals/proposals.js';
import { Steps } from './proposals/steps.js';
import { Relay } from './relay.js';
import { Resources } from './resources.js';
import { Oversight } from './rules/oversight.js';
import { Rules } from './rules/rules.js';

const shared = [
  Access,
  AccessEvents,
  Admission,
  Approvals,
  Audit,
  Background,
  Catalogue,
  Execs,
  Gateway,
  Levels,
  NestedCalls,
  ObjectPort,
  Observation,
  Operator,
  Outcomes,
  Proposals,
  Relay,
  Resources,
  Rules,
];
const internal = [Commits, ExecQueue, ExecRunner, ExecWorker, Holds, Idempotency, LongWork, Oversight, Runs, Steps];

@Global()
@Module({
  imports: [CqrsModule.forRoot(), DiscoveryModule],
  providers: [...shared, ...internal, ReadHandler, ProposeHandler, ExecuteHandler],
  exports: shared,
})
export class PipelineModule {}
