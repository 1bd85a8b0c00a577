import { Injectable, type OnModuleInit, type Type } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { specOf } from '@remit/kernel';
import type { Handler, Router } from '../handler.js';
import { DeclaredTool, type CataloguedTool } from './catalogued-tool.js';

/** `ObjectsModule` is the family `objects`. */
const familyOf = (module: Type): string => module.name.replace(/Module$/, '').toLowerCase();

/** The tools that these modules declare, without starting anything. They can be described, but not called. */
export function declaredTools(families: readonly Type[]): CataloguedTool[] {
  return families.flatMap((family) =>
    (Reflect.getMetadata('providers', family) as Type<Handler>[]).flatMap((provider) => {
      const spec = specOf(provider);
      return spec ? new DeclaredTool(spec, familyOf(family), provider.prototype as Handler | Router) : [];
    }),
  );
}

/** A workspace as far as its caller knows it. With revision 0, any copy of its tools will do. */
export interface Revised {
  readonly id: string;
  readonly revision: number;
}

export type OwnTools = ReadonlyMap<string, CataloguedTool>;

/** The built-in tools, found among the modules' providers, and the tools that each workspace has of its own. */
@Injectable()
export class Catalogue implements OnModuleInit {
  private readonly byName = new Map<string, CataloguedTool>();
  private sorted: readonly CataloguedTool[] = [];
  private readonly joined = new WeakMap<OwnTools, readonly CataloguedTool[]>();
  private source: ((workspace: Revised) => Promise<OwnTools>) | undefined;

  constructor(private readonly discovery: DiscoveryService) {}

  onModuleInit(): void {
    for (const provider of this.discovery.getProviders()) {
      const spec = provider.metatype && specOf(provider.metatype);
      if (!spec || !provider.host) continue;
      this.add(new DeclaredTool(spec, familyOf(provider.host.metatype), provider.instance as Handler | Router));
    }
  }

  add(tool: CataloguedTool): void {
    if (this.byName.has(tool.name)) throw new Error(`Two tools are named ${tool.name}.`);
    this.byName.set(tool.name, tool);
    this.sorted = [...this.sorted, tool].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The connections family plugs in here. It returns the same map for as long as a workspace's tools are the same. */
  plug(source: (workspace: Revised) => Promise<OwnTools>): void {
    this.source = source;
  }

  /** The built-in tools. */
  get tools(): readonly CataloguedTool[] {
    return this.sorted;
  }

  get families(): string[] {
    return [...new Set(this.sorted.map(({ family }) => family))].sort();
  }

  find(name: string): CataloguedTool | undefined {
    return this.byName.get(name);
  }

  /** A built-in tool, or else one of this workspace's own. */
  async findIn(workspace: Revised, name: string): Promise<CataloguedTool | undefined> {
    return this.find(name) ?? (await this.source?.(workspace))?.get(name);
  }

  /** The built-in tools and then the workspace's own. The list is the same object until one of them changes. */
  async of(workspace: Revised): Promise<readonly CataloguedTool[]> {
    const own = await this.source?.(workspace);
    if (!own?.size) return this.sorted;
    const all = this.joined.get(own) ?? [...this.sorted, ...[...own.values()].filter(({ name }) => !this.find(name))];
    this.joined.set(own, all);
    return all;
  }
}
