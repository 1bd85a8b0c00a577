import type { Passkey } from '@remit/identity';
import { Doc, IsId, IsTime, OrNull } from '@remit/kernel';
import { IsString } from 'class-validator';

export class PasskeySummary {
  @Doc("The passkey's id.") @IsId() readonly id!: string;
  @Doc('What you call it.') @IsString() readonly name!: string;
  @Doc('When it was added.') @IsTime() readonly created_at!: string;
  @Doc('When it was last used.') @IsTime() @OrNull() readonly used_at!: string | null;
}

export function summaryOfPasskey({ id, name, createdAt, usedAt }: Passkey): PasskeySummary {
  return { id, name, created_at: createdAt.toISOString(), used_at: usedAt?.toISOString() ?? null };
}
