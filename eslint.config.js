import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.spec.ts', 'test/promises/**', 'test/scale/**', 'test/journeys/**', 'test/stored/**', 'test/*.ts'];

export default defineConfig(
  { ignores: ['dist/', 'templates/', '**/*.generated.ts'] },
  js.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: {
      globals: { process: 'readonly', console: 'readonly', URL: 'readonly', setInterval: 'readonly' },
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_$' }],
      // Nest modules and empty shapes are classes with no members, and shapes describe plain objects that may be spread.
      '@typescript-eslint/no-extraneous-class': 'off',
      '@typescript-eslint/no-misused-spread': 'off',
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-meaningless-void-operator': 'off',
      // Parameters state their types, also those that have a default.
      '@typescript-eslint/no-unnecessary-type-annotations': 'off',
      // The caller of a query says what its rows are.
      '@typescript-eslint/no-unnecessary-type-parameters': 'off',
    },
  },
  { files: ['apps/console/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  { files: TESTS, extends: [typescript.configs.recommended] },
);
