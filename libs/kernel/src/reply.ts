import { IsInt, IsNumber, IsOptional, IsString } from 'class-validator';
import { Doc, IsId, OrNull } from './fields.js';

export class Meta {
  @Doc('The tool that ran.') @IsString() readonly tool!: string;
  @Doc("The tool's version.") @IsInt() readonly version!: number;
  @Doc('Finds this call in the audit trail.') @IsString() readonly correlation_id!: string;
  @Doc("The workspace's slug, if the call concerned one.") @IsString() @OrNull() readonly workspace!: string | null;
  @Doc('What to do next, if the call has not ended.') @IsOptional() @IsString() readonly next?: string;
  @Doc('What was cut from the result, and how to get it.') @IsOptional() @IsString() readonly cut?: string;
}

export class HeldHandle {
  @Doc("The held call's id.") @IsId() readonly id!: string;
  @Doc('The page on which a person answers it.') @IsString() readonly url!: string;
}

export class ExecHandle {
  @Doc("The exec's id.") @IsId() readonly id!: string;
  @Doc('How far it is, from 0 to 1.') @IsNumber() readonly progress!: number;
}

/** What a call returns, the same on every transport. */
export type Reply =
  | { readonly status: 'done'; readonly data: object; readonly meta: Meta }
  | { readonly status: 'held'; readonly held: HeldHandle; readonly meta: Meta }
  | { readonly status: 'running'; readonly exec: ExecHandle; readonly meta: Meta };
