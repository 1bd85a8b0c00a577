// The process in which a server installs the programs for apps.
import { provideAppPrograms } from './programs.js';

try {
  provideAppPrograms();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
