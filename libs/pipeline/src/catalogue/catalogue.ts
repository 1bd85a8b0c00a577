import { Injectable, type OnModuleInit, type Type } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { specOf } from '@remit/kernel';
import type { Handler, Router } from '../handler.js';
import { CataloguedTool } from './catalogued-tool.js';

/** `ObjectsModule` is the family `objects`. */
const familyOf = (module: Type): string => module.name.replace(/Module$/, '').toLowerCase();

/** The tools that these modules declare, without starting anything. They can be described, but not called. */
export function declaredTools(families: readonly Type[]): CataloguedTool[] {
  return families.flatMap((family) =>
    (Reflect.getMetadata('providers', family) as Type<Handler>[]).flatMap((provider) => {
      const spec = specOf(provider);
      return spec ? new CataloguedTool(spec, familyOf(family), provider.prototype as Handler | Router) : [];
    }),
  );
}

/** Every tool, found among the modules' providers. */
@Injectable()
export class Catalogue implements OnModuleInit {
  private readonly byName = new Map<string, CataloguedTool>();
  private sorted: readonly CataloguedTool[] = [];

  constructor(private readonly discovery: DiscoveryService) {}

  onModuleInit(): void {
    for (const provider of this.discovery.getProviders()) {
      const spec = provider.metatype && specOf(provider.metatype);
      if (!spec || !provider.host) continue;
      this.add(new CataloguedTool(spec, familyOf(provider.host.metatype), provider.instance as Handler | Router));
    }
  }

  add(tool: CataloguedTool): void {
    if (this.byName.has(tool.name)) throw new Error(`Two tools are named ${tool.name}.`);
    this.byName.set(tool.name, tool);
    this.sorted = [...this.sorted, tool].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  get tools(): readonly CataloguedTool[] {
    return this.sorted;
  }

  get families(): string[] {
    return [...new Set(this.sorted.map(({ family }) => family))].sort();
  }

  find(name: string): CataloguedTool | undefined {
    return this.byName.get(name);
  }
}
