import { setImmediate as breathe } from 'node:timers/promises';
import type { CataloguedTool } from '@remit/pipeline';
import { distance } from 'fastest-levenshtein';
import { isVerb, meaningOf, stemOf, wordsIn } from './search-terms.js';

/** What a word counts for, by where a tool has it. */
const WEIGHTS = { verb: 1.1, name: 1, title: 0.9, keywords: 0.9, summary: 0.45, family: 0.3 };

/** How much of that a match earns: a synonym, the same word in another form, the very word, or a near miss. */
const LIKENESS = { meaning: 0.8, stem: 0.95, word: 1, near: 0.5 };

/** Verbs are too common to count for much by their rarity, and yet they tell a thing's tools apart. */
const VERB_WORTH = 2;
const SAYS_NOTHING = /^(post|put|id)$/;
const EXACT = 1e5;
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

const meaningsOf = (terms: readonly Term[]): Set<string> => new Set(terms.map(({ meaning }) => meaning));

/** What the tools' names, or their titles, are about: the meanings in them besides verbs. */
class Subjects {
  private readonly counts: number[] = [];
  private readonly tools = new Map<string, number[]>();

  /** Takes the next tool's words. */
  add(terms: readonly Term[]): void {
    const meanings = [...meaningsOf(terms)].filter((meaning) => !isVerb(meaning) && !SAYS_NOTHING.test(meaning));
    for (const meaning of meanings) {
      const tools = this.tools.get(meaning) ?? [];
      tools.push(this.counts.length);
      this.tools.set(meaning, tools);
    }
    this.counts.push(meanings.length);
  }

  /** For each tool, how many of its subjects these words leave out. */
  beyond(terms: readonly Term[]): number[] {
    const left = this.counts.slice();
    for (const meaning of meaningsOf(terms))
      for (const at of this.tools.get(meaning) ?? []) left[at] = (left[at] ?? 1) - 1;
    return left;
  }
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
  private readonly subjects = { name: new Subjects(), title: new Subjects() };

  private constructor(private readonly tools: readonly CataloguedTool[]) {}

  static of(tools: readonly CataloguedTool[]): Promise<ToolIndex> {
    const index = indexes.get(tools) ?? new ToolIndex(tools).build();
    indexes.set(tools, index);
    return index;
  }

  /** The tools that match, best first. An exact name always leads. */
  rank(keyword: string): CataloguedTool[] {
    const terms = [...new Set(wordsIn(keyword))].map(termOf);
    const scores = new Float64Array(this.tools.length);
    const nouns = terms.filter(({ meaning }) => !isVerb(meaning));
    // To get several things is to list them.
    const plural = nouns.at(-1)?.word !== nouns.at(-1)?.stem;
    if (plural && terms.some(({ meaning }) => meaning === 'show')) terms.push(termOf('list'));
    for (const term of nouns) this.score(term, scores, false);
    // A verb alone makes no match, unless the keyword has nothing else.
    for (const term of terms) if (!nouns.includes(term)) this.score(term, scores, nouns.length > 0);

    const [inName, inTitle] = [this.subjects.name.beyond(terms), this.subjects.title.beyond(terms)];
    const wanted = keyword.trim();
    const exact = this.tools.findIndex(({ name }) => name === wanted);
    if (exact >= 0) scores[exact] = EXACT;
    // Score and place share one number, since a typed array sorts far faster without a comparator.
    const { length } = scores;
    const order = scores.map((score, at) => {
      const unasked = Math.min(inName[at] ?? 0, (inTitle[at] ?? 0) + 0.25);
      return score && at - Math.ceil(score * (600 + 400 / (1 + unasked))) * length;
    });
    const found: CataloguedTool[] = [];
    for (const key of order.sort()) {
      const tool = key < 0 && this.tools[((key % length) + length) % length];
      if (tool) found.push(tool);
    }
    return found;
  }

  private score(term: Term, scores: Float64Array, onlyFound: boolean): void {
    const best = new Float64Array(scores.length);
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
      // An operation's summary begins with its title, where the description has one.
      const title = spec.connection === undefined ? '' : (/^.{1,80}?\.(?= |$)/.exec(spec.summary)?.[0] ?? '');
      const texts = { name, title, keywords: spec.keywords ?? '', summary: spec.summary, family };
      // A verb among the keywords says what the operation does, where one in its name may only be its HTTP method.
      for (const term of termsIn(texts.keywords)) if (isVerb(term.meaning)) this.add(term, at, WEIGHTS.verb);
      for (const field of ['name', 'title', 'keywords', 'summary', 'family'] as const) {
        for (const term of termsIn(texts[field])) this.add(term, at, WEIGHTS[field]);
      }
      const own = name.slice(spec.connection?.length);
      this.subjects.name.add(termsIn(own));
      this.subjects.title.add(termsIn(title || own));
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
