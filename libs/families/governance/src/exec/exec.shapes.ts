import { Doc, IsId, IsOneOf, Refusal } from '@remit/kernel';
import { EXEC_STATES, type ExecState } from '@remit/pipeline';

export class ExecRef {
  @Doc("The exec's id.") @IsId() readonly id!: string;
}

export class ExecStanding extends ExecRef {
  @Doc('Where it stands.') @IsOneOf(EXEC_STATES) readonly state!: ExecState;
}

export const noExec = (id: string): Refusal => new Refusal('not_found', `You have no exec ${id}. See exec_search.`);
