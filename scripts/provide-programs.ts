// Installs what the tests need and npm does not bring, once, before they start in parallel.
import { postgresProgram } from '@remit/database';
import { provide, SetupError } from '@remit/platform';
import { provideAppPrograms } from '@remit/sandbox';
import { CHROMIUM, REDIS } from '@remit/testing';

try {
  for (const program of [postgresProgram(), CHROMIUM, REDIS]) provide(program);
  provideAppPrograms();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exit(1);
}
