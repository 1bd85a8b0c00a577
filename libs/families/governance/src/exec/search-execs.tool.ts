import { keywordSql, pageFrom, Params } from '@remit/database';
import { atLeast, Doc, IsId, IsOneOf, IsTime, LargeSearch, OrNull, PageOf, Tool } from '@remit/kernel';
import { EXEC_STATES, type Call, type ExecState, type Handler } from '@remit/pipeline';
import { IsNumber, IsOptional, IsString } from 'class-validator';
import { ExecStanding } from './exec.shapes.js';

class SearchExecs extends LargeSearch {
  @Doc('Only this exec.') @IsOptional() @IsId() readonly id?: string;
  @Doc('Only those in this state.') @IsOptional() @IsOneOf(EXEC_STATES) readonly state?: ExecState;
}

class ShownExec extends ExecStanding {
  @Doc('The tool whose work it is.') @IsString() readonly tool!: string;
  @Doc('How far it is, from 0 to 1.') @IsNumber() readonly progress!: number;
  @Doc('The email address of the person behind it.') @IsString() readonly person!: string;
  @Doc('The client that started it. Null for the console.') @IsString() @OrNull() readonly client!: string | null;
  @Doc('The refusal code, if it did not succeed.') @IsString() @OrNull() readonly refusal!: string | null;
  @Doc('Finds it in the audit trail.') @IsId() readonly correlation_id!: string;
  @Doc('When it was started.') @IsTime() readonly created_at!: string;
  @Doc('When it ended.') @IsTime() @OrNull() readonly ended_at!: string | null;
}

class ExecPage extends PageOf(ShownExec) {}

@Tool({
  name: 'exec_search',
  summary: 'List long-running work, newest first, with its state and progress. Only admins see the work of others.',
  effect: 'read',
  level: 'allow',
  permission: 'calls:follow',
  input: SearchExecs,
  output: ExecPage,
  refuses: [],
  example: { state: 'done' },
})
export class SearchExecsTool implements Handler<SearchExecs, ExecPage> {
  run(search: SearchExecs, { db, caller, seat }: Call): Promise<ExecPage> {
    const params = new Params();
    const person_id = atLeast(seat.role, 'admin') ? undefined : caller.person.id;
    const equal = Object.entries({ workspace_id: db.workspace, person_id, id: search.id, state: search.state });
    const query = {
      select: `x.id, x.state, x.tool, x.progress, p.email AS person, g.name AS client, x.refusal->>'error' AS refusal,
        x.correlation_id, x.created_at, x.ended_at`,
      from: 'exec x LEFT JOIN person p ON p.id = x.person_id LEFT JOIN access_grant g ON g.id = x.grant_id',
      where: [
        ...equal.flatMap(([column, value]) => (value === undefined ? [] : `x.${column} = ${params.add(value)}`)),
        ...keywordSql(search.keyword, ['x.tool', 'p.email', 'g.name'], params),
      ],
      orderBy: 'x.id DESC',
      params,
      skewed: true,
    };
    return pageFrom<ShownExec>(db, query, search);
  }
}
