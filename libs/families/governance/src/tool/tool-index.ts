import { setImmediate as breathe } from 'node:timers/promises';
import type { CataloguedTool } from '@remit/pipeline';
import { distance } from 'fastest-levenshtein';
import { isVerb, meaningOf, stemOf, wordsIn } from './search-terms.js';

/** What a word counts for, by where a tool has it. */
const WEIGHTS = { name: 1, keywords: 0.9, summary: 0.45, family: 0.3 };

/** How much of that a match earns: a synonym, the same word in another form, the very word, or a near miss. */
const LIKENESS = { meaning: 0.8, stem: 0.95, word: 1, near: 0.5 };

/** Verbs are too common to count for much by their rarity, and yet they tell a thing's tools apart. */
const VERB_WORTH = 2;
const TOOLS_BETWEEN_BREATHS = 200;

interface Postings {
  readonly tools: number[];
  readonly weights: number[];
}

interface Term {
  readonly word: string;
  readonly stem: string;
  readonly meaning: string;
}

function termOf(word: string): Term {
  const stem = stemOf(word);
  return { word, stem, meaning: meaningOf(stem) };
}

const indexes = new WeakMap<readonly CataloguedTool[], Promise<ToolIndex>>();

/**
 * Ranked search over one list of tools. A rare word counts for more than a common one, and of two tools that match
 * alike, the one whose name says less that was not asked for comes first.
 */
export class ToolIndex {
  private readonly postings = {
    word: new Map<string, Postings>(),
    stem: new Map<string, Postings>(),
    meaning: new Map<string, Postings>(),
  };
  /** For each tool, the meanings in its name besides its verb and its connection. */
  private readonly subjects: (readonly string[])[] = [];

  private constructor(private readonly tools: readonly CataloguedTool[]) {}

  static of(tools: readonly CataloguedTool[]): Promise<ToolIndex> {
    const index = indexes.get(tools) ?? new ToolIndex(tools).build();
    indexes.set(tools, index);
    return index;
  }

  /** The tools that match, best first. An exact name always leads. */
  rank(keyword: string): CataloguedTool[] {
    const terms = [...new Set(wordsIn(keyword))].map(termOf);
    const scores = new Float32Array(this.tools.length);
    const nouns = terms.filter(({ meaning }) => !isVerb(meaning));
    for (const term of nouns) this.score(term, scores, false);
    // A verb alone makes no match, unless the keyword has nothing else.
    for (const term of terms) if (!nouns.includes(term)) this.score(term, scores, nouns.length > 0);

    const [asked, name] = [new Set(terms.map(({ meaning }) => meaning)), keyword.trim()];
    const found: { tool: CataloguedTool; score: number }[] = [];
    this.tools.forEach((tool, at) => {
      const score = tool.name === name ? Infinity : scores[at];
      if (!score) return;
      const unasked = this.subjects[at]?.reduce((count, meaning) => count + Number(!asked.has(meaning)), 0) ?? 0;
      found.push({ tool, score: score * (0.6 + 0.4 / (1 + unasked)) });
    });
    return found.sort((a, b) => b.score - a.score).map(({ tool }) => tool);
  }

  private score(term: Term, scores: Float32Array, onlyFound: boolean): void {
    const best = new Float32Array(scores.length);
    let count = 0;
    const take = (postings: Postings | undefined, likeness: number): void =>
      postings?.tools.forEach((at, index) => {
        if (!best[at]) count += 1;
        best[at] = Math.max(best[at] ?? 0, (postings.weights[index] ?? 0) * likeness);
      });
    for (const form of ['meaning', 'stem', 'word'] as const) take(this.postings[form].get(term[form]), LIKENESS[form]);
    if (count === 0) for (const postings of this.near(term)) take(postings, LIKENESS.near);

    const worth = isVerb(term.meaning) ? VERB_WORTH : Math.log(2 + scores.length / count);
    best.forEach((weight, at) => {
      const sofar = scores[at] ?? 0;
      if (weight && (sofar || !onlyFound)) scores[at] = sofar + weight * worth;
    });
  }

  /** For a word that no tool has: the words that it begins, extends or misspells. */
  private near({ stem }: Term): Postings[] {
    const slips = Math.min(Math.floor(stem.length / 3), 2);
    const found: Postings[] = [];
    for (const [known, postings] of this.postings.stem) {
      const misspelt = Math.abs(known.length - stem.length) <= slips && distance(known, stem) <= slips;
      if (misspelt || known.startsWith(stem) || (known.length > 3 && stem.startsWith(known))) found.push(postings);
    }
    return found;
  }

  private async build(): Promise<this> {
    const terms = new Map<string, Term>();
    const termsIn = (text: string): Term[] =>
      wordsIn(text).map((word) => {
        const term = terms.get(word) ?? termOf(word);
        terms.set(word, term);
        return term;
      });
    for (const [at, { name, family, spec }] of this.tools.entries()) {
      if (at % TOOLS_BETWEEN_BREATHS === 0) await breathe();
      const texts = { name, keywords: spec.keywords ?? '', summary: spec.summary, family };
      for (const field of ['name', 'keywords', 'summary', 'family'] as const) {
        for (const term of termsIn(texts[field])) this.add(term, at, WEIGHTS[field]);
      }
      const meanings = termsIn(name.slice(spec.connection?.length)).map(({ meaning }) => meaning);
      this.subjects.push([...new Set(meanings)].filter((meaning) => !isVerb(meaning) && !/^(post|put)$/.test(meaning)));
    }
    return this;
  }

  /** A tool's fields come from the weightiest on, so a word keeps its first weight. */
  private add(term: Term, at: number, weight: number): void {
    for (const form of ['word', 'stem', 'meaning'] as const) {
      const postings = this.postings[form].get(term[form]) ?? { tools: [], weights: [] };
      if (postings.tools.at(-1) === at) continue;
      postings.tools.push(at);
      postings.weights.push(weight);
      this.postings[form].set(term[form], postings);
    }
  }
}
