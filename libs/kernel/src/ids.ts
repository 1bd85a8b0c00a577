import { hash } from 'node:crypto';
import { v7 } from 'uuid';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Ids sort by time, which keeps index writes at the end of the tree. */
export function newId(): string {
  return v7();
}

/** An id for a tool's example. The promise sweeps replace it with that of a real thing of this name. */
export function exampleId(thing: string): string {
  return `01900000-0000-7000-8000-${hash('sha256', thing).slice(0, 12)}`;
}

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
