import { Injectable } from '@nestjs/common';
import { quote, Refusal, type JsonObject } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { Left } from './undo.shapes.js';

const SCHEME = 'remit://';

/** A governed thing whose history the caller may read. */
export interface Thing {
  readonly id: string;
  /** A stored state as this caller may see it. */
  show(state: JsonObject): JsonObject;
}

/** Finds a thing by the rest of its URI. It finds nothing that the caller may not know of. */
export type Finder = (call: Call, ...path: string[]) => Promise<Thing | undefined>;

/** A thing that the work to be undone has changed. */
export interface Touched {
  readonly id: string;
  readonly objectId: string | null;
  /** The work's last version of it. */
  readonly last: number;
  /** The version to go back to: the one before the work's last unbroken run. Zero if that run created it. */
  readonly base: number;
  /** True if the work also changed it before someone else did. That part stays. */
  readonly interrupted: boolean;
}

/** Takes things back to their base as new versions, and says which it left. They come in the order of their ids. */
export type Undoer = (call: Call, things: readonly Touched[]) => Promise<Left[]>;

export const uriOf = (...path: string[]): string => SCHEME + path.map(encodeURIComponent).join('/');

function pathOf(uri: string): string[] {
  try {
    return uri.startsWith(SCHEME) ? uri.slice(SCHEME.length).split('/').map(decodeURIComponent) : [];
  } catch {
    return [];
  }
}

/** Each family registers here how its things are found and undone, so that this one need not know them. */
@Injectable()
export class HistoryParts {
  private readonly finders = new Map<string, { form: readonly string[]; find: Finder }>();
  private readonly undoers = new Map<string, Undoer>();

  /** @param form Its URIs without the scheme, such as `records/<object>/<id>`. */
  finds(form: string, find: Finder): void {
    const [first = '', ...rest] = form.split('/');
    this.finders.set(first, { form: rest, find });
  }

  /** @param kind The `kind` under which the version store has the things. */
  undoes(kind: string, undo: Undoer): void {
    this.undoers.set(kind, undo);
  }

  undoerOf(kind: string): Undoer | undefined {
    return this.undoers.get(kind);
  }

  async open(call: Call, uri: string): Promise<Thing> {
    const [first = '', ...rest] = pathOf(uri);
    const finder = this.finders.get(first);
    if (finder?.form.length !== rest.length || rest.some((part) => part.includes('\0'))) {
      const forms = [...this.finders].map(([name, { form }]) => SCHEME + [name, ...form].join('/'));
      throw new Refusal('invalid', `uri must have one of the forms ${forms.join(', ')}; got ${quote(uri)}.`);
    }
    const thing = await finder.find(call, ...rest);
    if (!thing) throw new Refusal('not_found', `There is nothing at ${quote(uri)} whose history you may read.`);
    return thing;
  }
}
