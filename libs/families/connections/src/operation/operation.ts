import type { JsonObject, RefusalCode } from '@remit/kernel';
import type { ToolFacts } from '@remit/pipeline';
import type { Connection } from '../connection/connection.js';
import type { Definition, Described } from '../description/description.js';

/** An operation as an import keeps it. */
export interface StoredOperation extends Omit<Described, 'title'> {
  readonly name: string;
  readonly version: number;
  /** The number of the import that brought this version. */
  readonly since: number;
}

const OF_READS: readonly RefusalCode[] = ['upstream', 'token', 'no_secret', 'unopened', 'host_refused'];
const OF_WRITES: readonly RefusalCode[] = [...OF_READS, 'outcome_unknown'];

export const definitionOf = ({ definition }: Pick<Described, 'definition'>): Definition =>
  JSON.parse(definition) as Definition;

/** One operation of a connection, as the pipeline knows any tool. */
export class Operation implements ToolFacts {
  readonly level = 'deny';
  readonly permission = 'operations:call';
  readonly openWorld = true;
  readonly name: string;
  readonly version: number;
  readonly since: number;
  readonly effect: StoredOperation['effect'];
  readonly summary: string;
  readonly keywords: string;
  readonly connection: string;
  private parsed: Definition | undefined;

  constructor(
    readonly stored: StoredOperation,
    readonly via: Connection,
  ) {
    ({ name: this.name, version: this.version, since: this.since } = stored);
    ({ effect: this.effect, summary: this.summary, keywords: this.keywords } = stored);
    this.connection = via.name;
  }

  get definition(): Definition {
    return (this.parsed ??= definitionOf(this.stored));
  }

  get example(): JsonObject {
    return this.definition.example;
  }

  get refuses(): readonly RefusalCode[] {
    return this.effect === 'read' ? OF_READS : OF_WRITES;
  }
}
