import { Global, Module } from '@nestjs/common';
import { Secrets } from './secrets.js';

@Global()
@Module({ providers: [Secrets], exports: [Secrets] })
export class EgressModule {}
