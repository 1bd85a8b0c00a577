import { readFileSync } from 'node:fs';
import type { JsonObject, Page, Schema } from '@remit/kernel';
import type { Answer, TestWorkspace } from '@remit/testing';
import { sealFor } from '../secrets.js';

const AT_ONCE = 8;

export interface Shown {
  readonly name: string;
  readonly input_schema: Schema;
  readonly example: JsonObject;
}

/** What would keep an MCP client from listing a tool with this schema. */
function faultsOf(schema: Schema, place: string): string[] {
  const fields = Object.entries(schema.properties ?? {});
  return [
    ...('$ref' in schema ? [`${place} has a $ref`] : []),
    ...(schema.type?.includes('array') && !schema.items ? [`${place} has no items`] : []),
    ...fields.flatMap(([key, { type }]) => (type && /^[\w.-]{1,64}$/.test(key) ? [] : `${place}.${key} is not plain`)),
    ...fields.flatMap(([key, field]) => faultsOf(field, `${place}.${key}`)),
    ...(schema.items ? faultsOf(schema.items, `${place}[]`) : []),
  ];
}

/** A description as a connection whose every operation is at allow. */
export class Imported {
  private constructor(
    readonly workspace: TestWorkspace,
    readonly path: string,
    readonly tools: readonly string[],
  ) {}

  static async from(
    workspace: TestWorkspace,
    path: string,
    kind: string,
    base_url: string,
    name = 'api',
  ): Promise<Imported> {
    const { console: person, agent } = workspace.owner;
    const { sealed } = await sealFor(person, name, 'sk_test_corpus', [new URL(base_url).host]);
    const auth = { type: kind === 'shopify' ? 'api_key' : 'bearer', sealed };
    await person.ok('connection_set', { name, kind, base_url, auth, spec_base64: readFileSync(path, 'base64') });
    await workspace.setLevel(`${name}_*`, 'allow');
    const tools: string[] = [];
    for (let page = 1; tools.length === (page - 1) * 100; page++) {
      const { items } = await agent.ok<Page<Shown>>('tool_search', { connection: name, page, per_page: 100 });
      tools.push(...items.map((tool) => tool.name));
    }
    return new Imported(workspace, path, tools);
  }

  call(tool: string, params: object): Promise<Answer> {
    return this.workspace.owner.agent.call('tool_call', { tool, params });
  }

  /** Calls every operation with its example, and returns what is wrong with their schemas and their answers. */
  async callAll(): Promise<string[]> {
    const [left, faults] = [[...this.tools], [] as string[]];
    const work = async (): Promise<void> => {
      for (let tool; (tool = left.pop()) !== undefined;) {
        const { input_schema, example } = await this.workspace.owner.agent.ok<Shown>('tool_show', { tool });
        const answer = await this.call(tool, example);
        faults.push(...faultsOf(input_schema, tool));
        if (!/^[a-z0-9_]{1,64}$/.test(tool)) faults.push(`${tool} is no name for a tool`);
        if (answer.status !== 'done')
          faults.push(`${tool} with ${JSON.stringify(example).slice(0, 200)}: ${answer.message ?? ''}`);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    return faults;
  }
}
