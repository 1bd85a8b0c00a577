import { Doc, IsId, IsOneOf, IsTime } from '@remit/kernel';
import { IsInt } from 'class-validator';
import { BACKUP_REASONS, type Backup } from './backup.entity.js';

export class BackupSummary {
  @Doc("The backup's id, which app_backup_load takes.") @IsId() readonly id!: string;

  @Doc('Whether someone asked for it, or it is the database that a promotion or restore replaced.')
  @IsOneOf(BACKUP_REASONS)
  readonly reason!: Backup['reason'];

  @Doc('When it was made.') @IsTime() readonly at!: string;
  @Doc('Its size.') @IsInt() readonly bytes!: number;
}

export function backupSummary({ id, reason, at, bytes }: Backup): BackupSummary {
  return { id, reason, at: new Date(at).toISOString(), bytes };
}
