import { IsBoolean, IsInt, IsOptional, IsString, Max, MaxLength, Min } from 'class-validator';
import { Default, Doc, IsListOf } from './fields.js';
import { LIMITS } from './limits.js';
import type { Shape } from './schema.js';

/** What every `<noun>_search` takes. */
export class Search {
  @Doc('Words that must all occur, in any letter case.')
  @IsOptional()
  @IsString()
  @MaxLength(500)
  readonly keyword?: string;

  @Doc('The page, from 1.')
  @Default(1)
  @IsInt()
  @Min(1)
  @Max(1_000_000)
  readonly page!: number;

  @Doc('Items on a page.')
  @Default(20)
  @IsInt()
  @Min(1)
  @Max(LIMITS.perPage)
  readonly per_page!: number;
}

/** A search over something that can grow past what is quick to count. */
export class LargeSearch extends Search {
  @Doc('Count exactly, even past 10,000 matches.')
  @IsOptional()
  @IsBoolean()
  readonly exact_total?: boolean;
}

class PageNumbers {
  @Doc('The page, from 1.') @IsInt() readonly page!: number;
  @Doc('Items on a full page.') @IsInt() readonly per_page!: number;
  @Doc('Matches on all pages.') @IsInt() readonly total_count!: number;

  @Doc('Present when total_count is an estimate; exact_total counts exactly.')
  @IsOptional()
  @IsBoolean()
  readonly total_is_estimate?: boolean;
}

export interface Page<Item> extends PageNumbers {
  readonly items: readonly Item[];
}

/** The shape of one page of items, to extend by name: `class MemberPage extends PageOf(Member) {}`. */
export function PageOf<Item extends object>(item: Shape<Item>): Shape<Page<Item>> {
  class PageOfItems extends PageNumbers {
    @Doc('The items of this page.') @IsListOf(item) readonly items!: readonly Item[];
  }
  return PageOfItems;
}

export function wordsOf(keyword: string | undefined): string[] {
  return keyword?.split(/\s+/).filter(Boolean) ?? [];
}

/** One page of a list that is already in memory. With `textOf`, the keyword filters it first. */
export function pageOf<Item>(all: readonly Item[], search: Search, textOf?: (item: Item) => string): Page<Item> {
  const { page, per_page } = search;
  const words = wordsOf(search.keyword?.toLowerCase());
  const found = textOf ? all.filter((item) => words.every((word) => textOf(item).toLowerCase().includes(word))) : all;
  return { items: found.slice((page - 1) * per_page, page * per_page), page, per_page, total_count: found.length };
}
