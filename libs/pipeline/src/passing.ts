import { Logger } from '@nestjs/common';
import { isPassing } from '@remit/database';

/** For work that is tried again anyway, and that no caller waits for. */
export function reportUnlessPassing(error: unknown): void {
  if (!isPassing(error)) Logger.error(String(error), undefined, 'Background');
}
