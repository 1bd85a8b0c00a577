import type { Session } from '@remit/database';
import { atLeast, Default, Doc, IsTime, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsOptional, IsString, Matches, Max, Min } from 'class-validator';
import { rowsAfter, Sealer, START, type Place } from './sealer.js';

/** No row's line is shorter. */
const LINE_CHARACTERS = 300;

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
}

/** The rows after a place, up to the end of a checkpoint. */
interface Stretch extends Place {
  readonly last: number;
}

// Each checkpoint comes after the last row that it seals.
const linesOf = (limit: number): string => `
  SELECT * FROM (
    (SELECT xact, seq, NULL::integer AS number, line FROM (${rowsAfter('(xact, seq) <= (SELECT xact, seq FROM checkpoint WHERE trail = $1 AND number = $4)', limit)}) r)
    UNION ALL
    (SELECT xact, seq, number, line FROM checkpoint
     WHERE trail = $1 AND (xact, seq) > ($2::xid8, $3::bigint) AND number <= $4 ORDER BY number LIMIT ${limit})
  ) lines ORDER BY xact, seq, number NULLS FIRST LIMIT ${limit}`;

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
    const page = stretch ? await this.page(db, stretch, input.max_characters) : { jsonl: '', rows: 0 };
    call.returned(page.rows);
    return { ...page, jsonl: heading + page.jsonl, public_key: this.sealer.publicKey };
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
    const range = await db.first<{ first: number; last: number; start: Place | null }>(
      `SELECT first, last, (SELECT json_build_object('xact', xact::text, 'seq', seq::text) FROM checkpoint
                            WHERE trail = $1 AND number = first - 1) AS start
       FROM (SELECT min(number) AS first, max(number) AS last FROM checkpoint
             WHERE trail = $1 AND latest >= $2 AND earliest < $3) wanted WHERE first IS NOT NULL`,
      [db.workspace, since ?? '-infinity', until ?? 'infinity'],
    );
    if (!range) return { heading: '' };
    const { first, last, start } = range;
    return { heading: `${this.sealer.heading(db.workspace, first, last)}\n`, stretch: { ...(start ?? START), last } };
  }

  private async page(
    db: Session,
    { xact, seq, last }: Stretch,
    characters: number,
  ): Promise<Omit<AuditExport, 'public_key'>> {
    const lines = await db.rows<Place & { number: number | null; line: string }>(
      linesOf(Math.ceil(characters / LINE_CHARACTERS) + 3),
      [db.workspace, xact, seq, last],
    );
    let [jsonl, rows, place] = ['', 0, ''];
    for (const next of lines) {
      // A page never ends between a row and the checkpoint that shares its place.
      if (next.number === null && jsonl.length >= characters) return { jsonl, rows, next_cursor: `${last}-${place}` };
      jsonl += `${next.line}\n`;
      if (next.number === null) rows += 1;
      place = `${next.xact}-${next.seq}`;
    }
    return { jsonl, rows };
  }
}
