import type { Type } from '@nestjs/common';

/** The services that other families use. */
export const HISTORY_SERVICES: Type[] = [];

export const HISTORY_TOOLS: Type[] = [];
