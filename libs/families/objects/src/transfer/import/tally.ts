import { counted, listProblems, Refusal, type RefusalCode } from '@remit/kernel';
import type { RowsRefused } from '../../record/record-input.js';

const LISTED_PROBLEMS = 100;

/** What an import has written, and what has gone wrong. */
export class Tally {
  readonly counts = { created: 0, updated: 0, unchanged: 0 };
  readonly problems: string[] = [];
  problemCount = 0;
  private code: RefusalCode | undefined;

  readonly report = (problem: string, code: RefusalCode = 'invalid'): void => {
    this.code ??= code;
    if (++this.problemCount <= LISTED_PROBLEMS) this.problems.push(problem);
  };

  /** True once no further problem would be listed, so that looking for more in the database is not worth it. */
  get full(): boolean {
    return this.problemCount > LISTED_PROBLEMS;
  }

  /** Takes over the problems that a write of some rows was refused for. */
  reportAll({ code, problems }: RowsRefused): void {
    for (const problem of problems)
      this.report(
        problem.replace(/^row (\d+)(\.?)/, (_, row: string, dot) => `Row ${row}${dot ? ': ' : ''}`),
        code,
      );
  }

  check(): void {
    if (this.code === undefined) return;
    const total = this.full ? ` There are ${counted(this.problemCount, 'problem')} in all.` : '';
    throw new Refusal(
      this.code,
      `Nothing was imported. ${listProblems(this.problems)}${total} first_row and last_row leave rows out.`,
    );
  }
}
