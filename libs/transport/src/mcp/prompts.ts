import {
  INVALID_PARAMS,
  ProtocolError,
  type GetPromptRequestParams,
  type GetPromptResult,
  type ListPromptsResult,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import type { Caller } from '@remit/identity';
import { quote } from '@remit/kernel';
import { Access } from '@remit/pipeline';
import { Surface, type Prompt } from './surface.js';

/** Prompts are fixed text around the caller's own arguments. They read no data, so they are not calls. */
@Injectable()
export class Prompts {
  constructor(
    private readonly surface: Surface,
    private readonly access: Access,
  ) {}

  async list(caller: Caller): Promise<ListPromptsResult> {
    const prompts = await this.offered(caller);
    return {
      prompts: prompts.map(({ name, title, description, arguments: known }) => ({
        name,
        title,
        description,
        arguments: [...known],
      })),
    };
  }

  async get(caller: Caller, { name, arguments: values = {} }: GetPromptRequestParams): Promise<GetPromptResult> {
    const prompt = (await this.offered(caller)).find((offered) => offered.name === name);
    if (!prompt)
      throw new ProtocolError(INVALID_PARAMS, `There is no prompt ${quote(name)} for you. See prompts/list.`);
    const missing = prompt.arguments.find((argument) => argument.required && !values[argument.name]);
    if (missing) throw new ProtocolError(INVALID_PARAMS, `The prompt ${name} needs the argument ${missing.name}.`);
    return {
      description: prompt.description,
      messages: [{ role: 'user', content: { type: 'text', text: prompt.text(values) } }],
    };
  }

  private async offered(caller: Caller): Promise<Prompt[]> {
    const names = new Set((await this.access.offers(caller)).map(({ tool }) => tool.name));
    return this.surface.prompts.filter(({ tool }) => names.has(tool));
  }
}
