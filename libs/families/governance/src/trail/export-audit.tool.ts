import type { Session } from '@remit/database';
import { atLeast, Default, Doc, IsTime, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsOptional, IsString, Matches, Max, Min } from 'class-validator';
import { Sealer } from './sealer.js';
import { linesIn, stretchOf, type Lines, type Stretch } from './trail-lines.js';

class ExportAudit {
  @Doc('From this time on. The export widens to whole sealed batches.') @IsOptional() @IsTime() readonly since?: string;
  @Doc('Before this time.') @IsOptional() @IsTime() readonly until?: string;
  @Doc("The last page's next_cursor.") @IsOptional() @Matches(/^\d{1,9}-\d{1,18}-\d{1,18}$/) readonly cursor?: string;

  @Doc('About how long a page may be. The default fits a result over MCP.')
  @Default(36_000)
  @IsInt()
  @Min(1000)
  @Max(4_000_000)
  readonly max_characters!: number;
}

class AuditExport {
  @Doc('JSON Lines. The pages, joined as they are, make the file for `remit audit verify`.')
  @IsString()
  readonly jsonl!: string;
  @Doc('How many audit rows this page has.') @IsInt() readonly rows!: number;
  @Doc('The key that signs checkpoints. Keep it, to verify later exports against.')
  @IsString()
  readonly public_key!: string;
  @Doc('Present unless this is the last page.') @IsOptional() @IsString() readonly next_cursor?: string;

  @Doc("Present if the rows before this time have been archived. The server's operator has them.")
  @IsOptional()
  @IsTime()
  readonly archived_before?: string;
}

@Tool({
  name: 'audit_export',
  summary: 'Export the audit trail as JSON Lines with signed checkpoints, page by page. For admins and auditors.',
  effect: 'read',
  level: 'allow',
  permission: 'audit:read',
  input: ExportAudit,
  output: AuditExport,
  whenCut: 'Ask for this page again with a lower max_characters.',
  refuses: [],
  example: { since: '2026-01-01T00:00:00Z', until: '2026-04-01T00:00:00Z' },
})
export class ExportAuditTool implements Handler<ExportAudit, AuditExport> {
  constructor(private readonly sealer: Sealer) {}

  async run(input: ExportAudit, call: Call): Promise<AuditExport> {
    const { db, seat } = call;
    if (!seat.auditor && !atLeast(seat.role, 'admin')) {
      throw new Refusal(
        'forbidden',
        'Only admins and auditors export the audit trail. event_search shows your own calls.',
      );
    }
    const { heading, stretch } = await this.begin(db, input);
    const { jsonl, rows, rest }: Lines = stretch
      ? await linesIn(db, stretch, input.max_characters)
      : { jsonl: '', rows: 0 };
    const archived = await db.first<{ archived_before: string }>(
      'SELECT before AS archived_before FROM trail_archive WHERE trail = $1 ORDER BY last DESC LIMIT 1',
      [db.workspace],
    );
    call.returned(rows);
    const next = rest && { next_cursor: `${rest.last}-${rest.xact}-${rest.seq}` };
    return { jsonl: heading + jsonl, rows, public_key: this.sealer.publicKey, ...next, ...archived };
  }

  private async begin(
    db: Session,
    { since, until, cursor }: ExportAudit,
  ): Promise<{ heading: string; stretch?: Stretch }> {
    if (cursor !== undefined) {
      const [last, xact = '', seq = ''] = cursor.split('-');
      return { heading: '', stretch: { last: Number(last), xact, seq } };
    }
    await this.sealer.seal(db.workspace);
    const stretch = await stretchOf(db, since, until);
    return stretch
      ? { heading: `${this.sealer.heading(db.workspace, stretch.first, stretch.last)}\n`, stretch }
      : { heading: '' };
  }
}
