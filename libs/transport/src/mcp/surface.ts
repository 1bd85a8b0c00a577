import type { Session } from '@remit/database';
import type { ToolCall } from '@remit/pipeline';

export type Variables = Readonly<Record<string, string>>;

/** A resource is a read tool under a URI, so it is authorized and audited as that tool. */
export interface ResourceKind {
  readonly name: string;
  readonly description: string;
  /** A URI, or a template of URIs. */
  readonly uri: string;
  readonly tool: string;
  readonly params: (variables: Variables, uri: string) => ToolCall['params'];
  /** The resource within the tool's result, if it is only a part. Nothing means that there is no such resource. */
  readonly pick?: (data: object) => unknown;
  /** Left out for a resource that never changes. */
  readonly watch?: {
    /** For each id, text that changes whenever its resource does. */
    readonly stamps: (db: Session, ids: readonly string[]) => Promise<{ id: string; stamp: string }[]>;
    /** The call that a subscriber must be able to make to hear of a change, if it is not the read itself. */
    readonly permit?: (uri: string) => ToolCall;
  };
}

export interface Prompt {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** It is offered to those who may call this tool. */
  readonly tool: string;
  readonly arguments: readonly { readonly name: string; readonly description: string; readonly required: boolean }[];
  readonly text: (values: Variables) => string;
}

/** What the MCP endpoint offers besides the catalogue. The application supplies it, so the transport names no tool. */
export abstract class Surface {
  /** The tools through which all others can be reached. Every narrowed list has them. */
  abstract readonly essential: readonly string[];
  /** What `?tools=core` adds to those. */
  abstract readonly core: readonly string[];
  /** The tool that takes a held call's `id` and returns its result. */
  abstract readonly heldWait: string;
  abstract readonly resources: readonly ResourceKind[];
  abstract readonly prompts: readonly Prompt[];
}
