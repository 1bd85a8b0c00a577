import { Doc, IsId, IsOneOf } from '@remit/kernel';
import { APPROVAL_STATUSES, type ApprovalStatus } from '@remit/pipeline';

export class HeldRef {
  @Doc("The held call's id.") @IsId() readonly id!: string;
}

export class HeldStatus extends HeldRef {
  @Doc('Where it stands.') @IsOneOf(APPROVAL_STATUSES) readonly status!: ApprovalStatus;
}
