import { describe, expect, it } from '@jest/globals';
import { breakingChanges } from './contracts.js';

const shape = (properties, required = []) => ({ type: 'object', properties, required });
const text = { type: 'string' };
const old = {
  name: 'a_tool',
  effect: 'read',
  input: shape({ kind: { ...text, enum: ['a', 'b'] }, ids: { type: 'array', items: text, maxItems: 10 } }),
  output: shape({ id: text }, ['id']),
};
const withInput = (properties, required) => ({
  ...old,
  input: shape({ ...old.input.properties, ...properties }, required),
});

describe('contracts', () => {
  it.each([
    ['a_tool input.kind is removed', withInput({ kind: undefined })],
    ['a_tool input.kind narrows its enum', withInput({ kind: { ...text, enum: ['a'] } })],
    ['a_tool input.ids narrows its maxItems', withInput({ ids: { type: 'array', items: text, maxItems: 9 } })],
    ['a_tool input.ids[] changes its type', withInput({ ids: { type: 'array', items: { type: 'integer' } } })],
    ['a_tool input.more becomes required', withInput({ more: text }, ['more'])],
    ['a_tool output.id becomes optional', { ...old, output: shape({ id: text }) }],
    ['a_tool changes its effect', { ...old, effect: 'execute' }],
  ])('reports that %s', (message, now) => {
    expect(breakingChanges(old, now)).toEqual([message]);
  });

  it('lets inputs widen and outputs grow', () => {
    const now = { ...withInput({ kind: text, more: text }), output: shape({ id: text, name: text }, ['id', 'name']) };
    expect(breakingChanges(old, now)).toEqual([]);
  });
});
