import { Controller, Get, Res } from '@nestjs/common';
import { OpenTo } from '@remit/identity';
import { Config } from '@remit/platform';
import type { Response } from 'express';

/** What anyone may know about the endpoint. It names no workspace and no tool. */
@Controller('mcp.md')
@OpenTo('anyone')
export class SummaryController {
  constructor(private readonly config: Config) {}

  @Get()
  summary(@Res() response: Response): void {
    const endpoint = `${this.config.publicUrl}/mcp`;
    response.type('text/markdown').send(`# Remit

An MCP server through which an agent works on a company's data, with no more authority than the person behind it.

- Endpoint: ${endpoint} (Streamable HTTP; protocol 2026-07-28 and the 2025 revisions).
- Sign-in: OAuth 2.1 with PKCE, found through the 401's \`WWW-Authenticate\` header, or a bearer token. An administrator may have to issue you a connection first.
- For a client with a cap on tools: ${endpoint}?tools=core
- Some calls wait for a person's answer. Every call is audited.

The tools are listed once you are signed in.
`);
  }
}
