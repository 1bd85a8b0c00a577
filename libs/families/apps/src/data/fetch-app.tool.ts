import { isUtf8 } from 'node:buffer';
import { Inject } from '@nestjs/common';
import type { Written } from '@remit/database';
import type { Site } from '@remit/hosting';
import { Default, Doc, IsMap, IsOneOf, quote, Refusal, Tool } from '@remit/kernel';
import { GivenUp, type Call, type Performance } from '@remit/pipeline';
import { EgressFailure } from '@remit/platform';
import { IsBoolean, IsInt, IsOptional, IsString, Matches, MaxLength } from 'class-validator';
import { EXAMPLE_APP, OfSite } from '../app/app.shapes.js';
import { AppRequests } from '../gateway/app-requests.js';
import { planned } from '../runner/outside-tool.js';
import { interrupted, SiteTool } from './site-tool.js';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'] as const;
const BODY_BYTES = 2 ** 20;

class FetchApp extends OfSite {
  @Doc('The path and query, starting with /.') @Matches(/^\//) @MaxLength(8000) readonly path!: string;
  @Doc('Production takes GET only.') @Default('GET') @IsOneOf(METHODS) readonly method!: (typeof METHODS)[number];
  @Doc('The body, as text. It is sent as JSON unless headers say otherwise.')
  @IsOptional()
  @IsString()
  readonly body?: string;
  @Doc('More headers.') @IsOptional() @IsMap({ type: 'string' }) readonly headers?: Record<string, string>;
}

class Fetched {
  @Doc('The HTTP status. A redirect is not followed.') @IsInt() readonly status!: number;
  @Doc('The headers of the answer.') @IsMap({ type: 'string' }) readonly headers!: Record<string, string>;
  @Doc('Its body.') @IsString() readonly body!: string;
  @Doc('base64 if the body is not text.') @IsOneOf(['utf8', 'base64']) readonly encoding!: 'utf8' | 'base64';
  @Doc('True if the body was cut at 1 MB.') @IsBoolean() readonly truncated!: boolean;
}

function headersOf({ headers, body }: FetchApp): Record<string, string> {
  try {
    const all = new Headers(headers);
    if (body !== undefined && !all.has('content-type')) all.set('content-type', 'application/json');
    return Object.fromEntries(all);
  } catch {
    throw new Refusal('invalid', `headers has a name or value that HTTP does not allow: ${quote(headers)}.`);
  }
}

@Tool({
  name: 'app_fetch',
  summary: "Send an HTTP request, as yourself, to a branch's preview, or a GET to production.",
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: FetchApp,
  output: Fetched,
  refuses: ['not_found', 'no_branch', 'outcome_unknown'],
  example: { ...EXAMPLE_APP, path: '/api/announcements' },
})
export class FetchAppTool extends SiteTool<FetchApp, Fetched> {
  @Inject(AppRequests) private readonly requests!: AppRequests;

  protected check(input: FetchApp, siteName: string, call: Call): Written {
    const { branch, method, path, body } = input;
    if (branch === undefined && method !== 'GET') {
      throw new Refusal('invalid', `Production takes GET only. Name a branch to send ${method} to its preview.`);
    }
    if (body !== undefined && ['GET', 'HEAD'].includes(method))
      throw new Refusal('invalid', `A ${method} has no body.`);
    headersOf(input);
    return planned(call, 'create', 'request', `to ${siteName}`, { method, path, headers: input.headers, body });
  }

  protected async work(input: FetchApp, _: Site, label: string, performance: Performance): Promise<Fetched> {
    const { method, path, body } = input;
    if (performance.repeated && method !== 'GET') throw interrupted();
    const request = { method, path, body, headers: headersOf(input) };
    const answer = await this.requests.sendTo(label, request, BODY_BYTES, performance).catch((error: unknown) => {
      throw error instanceof EgressFailure ? new GivenUp('unavailable', error.message) : error;
    });
    const { body: content, cut } = answer;
    const whole = cut ? content.findLastIndex((byte) => byte < 128) : undefined;
    const encoding = isUtf8(content.subarray(0, whole)) ? 'utf8' : 'base64';
    const lines = Object.entries(answer.headers).map(([name, value]) => [name, [value].flat().join(', ')] as const);
    const headers = Object.fromEntries(lines);
    return { status: answer.status, headers, body: content.toString(encoding), encoding, truncated: cut };
  }
}
