import { v7 } from 'uuid';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Ids sort by time, which keeps index writes at the end of the tree. */
export function newId(): string {
  return v7();
}

/** Ids for tools' examples. The promise sweeps replace each with that of a real thing in their sample workspace. */
export const EXAMPLE_IDS = {
  record: '01900000-0000-7000-8000-000000000001',
  held: '01900000-0000-7000-8000-000000000002',
  grant: '01900000-0000-7000-8000-000000000003',
} as const;

export function isId(text: string): boolean {
  return UUID.test(text);
}

/** Ascending ids that depend on the seed alone, so an approved call makes the very ids that its dry run showed. */
export class IdSequence {
  private readonly prefix: string;
  private issued = 0;

  constructor(seed: string) {
    this.prefix = seed.slice(0, -8);
  }

  next(): string {
    this.issued += 1;
    return this.prefix + this.issued.toString(16).padStart(8, '0');
  }
}
