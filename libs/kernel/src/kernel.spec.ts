import { describe, expect, it } from '@jest/globals';
import { IsInt, IsString, IsSemVer } from 'class-validator';
import * as fc from 'fast-check';
import {
  checkStorable,
  Default,
  Doc,
  IdSequence,
  IsListOf,
  newId,
  parseInstant,
  parseJson,
  readInput,
  schemaOf,
} from './index.js';

class Line {
  @Doc('Its name.') @IsString() name;
}

class Order {
  @Doc('Its lines.') @IsListOf(Line) lines;
  @Doc('How many.') @Default(1) @IsInt() count;
}

describe('schemas', () => {
  it('refuses a field that has no documentation, or a constraint that it could not enforce', () => {
    class Undocumented {
      @IsString() name;
    }
    class Unenforceable {
      @Doc('A version.') @IsSemVer() version;
    }
    expect(() => schemaOf(Undocumented)).toThrow('Undocumented.name needs @Doc');
    expect(() => schemaOf(Unenforceable)).toThrow('Unenforceable.version has a constraint');
  });
});

describe('readInput', () => {
  const read = (params) => readInput(schemaOf(Order), params);

  it('parses structured values that arrive as text, fills defaults, and reads null as absent', () => {
    expect(read({ lines: '[{"name": "[1]"}, "{\\"name\\": \\"b\\"}"]', count: null })).toEqual({
      lines: [{ name: '[1]' }, { name: 'b' }],
      count: 1,
    });
  });

  it('parses only once', () => {
    expect(() => read({ lines: JSON.stringify('[]') })).toThrow('lines must be array');
  });

  it.each([
    [{ lines: [{ nme: 'a' }] }, 'Unknown parameter "lines[0].nme". Did you mean "name"?'],
    [{ lines: [], constructor: 1 }, 'Unknown parameter "constructor"'],
    [{}, 'The parameter "lines" is required.'],
    [{ lines: [], count: 1.5 }, 'count must be integer; got 1.5.'],
    [{ lines: '[{"name": "\\u0000"}]' }, 'lines[0].name contains a NUL'],
    [[], 'The parameters must be object'],
  ])('names the cause in %j', (params, message) => {
    expect(() => read(params)).toThrow(message);
  });
});

describe('parseJson', () => {
  it('keeps the digits of numbers that a double would round', () => {
    expect(parseJson('[9007199254740993, 0.1, 1.00000000000000000001, 1e400, 12, "9007199254740993"]', 'It')).toEqual([
      '9007199254740993',
      0.1,
      '1.00000000000000000001',
      '1e400',
      12,
      '9007199254740993',
    ]);
  });

  it('reads a double as that same double', async () => {
    const doubles = fc.double({ noNaN: true, min: -1e15, max: 1e15 }).filter((value) => !Object.is(value, -0));
    await fc.assert(
      fc.property(doubles, (value) => parseJson(JSON.stringify([value]), 'It')[0] === value),
      { seed: 1 },
    );
  });

  it.each([
    ['{"a": "\\ud800"}', 'surrogate'],
    ['{"__proto__": {}}', '__proto__'],
    ['['.repeat(1e5) + ']'.repeat(1e5), '64 levels'],
  ])('finds what cannot be stored (%#)', (text, cause) => {
    expect(() => checkStorable(parseJson(text, 'It'))).toThrow(cause);
  });
});

describe('parseInstant', () => {
  it.each([
    ['2027-01-31T09:30:00Z', '2027-01-31T09:30:00.000Z'],
    ['2027-01-31 09:30+0530', '2027-01-31T04:00:00.000Z'],
    ['2027-01-01t00:00:00.1234560-01', '2027-01-01T01:00:00.123456Z'],
    ['2027-01-31T09:30:00', undefined],
    ['2027-02-30T09:30:00Z', undefined],
    ['2027-01-31T09:30:00+99:00', undefined],
    ['0001-01-01T00:00:00+01:00', undefined],
  ])('reads %s as %s', (text, expected) => {
    expect(parseInstant(text)).toBe(expected);
  });
});

it('derives the same ascending ids from the same seed', () => {
  const seed = newId();
  const take = (ids) => Array.from({ length: 300 }, () => ids.next());
  const ids = take(new IdSequence(seed));
  expect(take(new IdSequence(seed))).toEqual(ids);
  expect([...new Set(ids)].sort()).toEqual(ids);
});
