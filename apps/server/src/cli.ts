import { DEFAULT_GRANT_DAYS } from '@remit/identity';
import { Refusal, ROLES, type Role } from '@remit/kernel';
import { Config, SetupError, VERSION } from '@remit/platform';
import { Command, InvalidArgumentError, Option } from 'commander';
import { Administration } from './administration.js';
import { backUp, restore } from './backup.js';
import { backUpToStore, restoreFromStore } from './backup-in-store.js';
import { doctor } from './doctor.js';
import { withKnownInstance } from './instance.js';
import { serve } from './serve.js';
import { verifyAudit } from './verify-audit.js';
import { addStdioCommand } from './stdio.js';

function days(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 to 9999.');
  return Number(text);
}

function print(result: object, json: boolean): void {
  console.log(json ? JSON.stringify(result) : Object.values(result).join('\n'));
}

/** Carries a command out on an open instance, and reports its result. */
export type Administer = (act: (administration: Administration) => Promise<object>) => Promise<void>;

export function commands(administer: Administer): Command {
  const remit = new Command('remit').version(VERSION).option('--json', 'print the result as JSON');
  remit.configureHelp({ showGlobalOptions: true });

  remit
    .command('start')
    .description('migrate the database and serve')
    .action(() => serve(new Config(process.env)));

  remit
    .command('workspace')
    .description('manage workspaces')
    .command('create <slug>')
    .description('create a workspace')
    .requiredOption('--owner <email>', 'who owns it')
    .option('--name <name>', 'its display name (default: the slug)')
    .option('--development', 'mark it for development', false)
    .action(
      (slug: string, { owner, name = slug, development }: { owner: string; name?: string; development: boolean }) =>
        administer((admin) => admin.createWorkspace({ slug, name, development }, owner)),
    );

  remit
    .command('member')
    .description('manage members')
    .command('add <slug> <email>')
    .description('add a person to a workspace')
    .addOption(new Option('--role <role>', 'their role').choices(ROLES).makeOptionMandatory())
    .option('--steward', 'let them decide on proposals', false)
    .action((slug: string, email: string, standing: { role: Role; steward: boolean }) =>
      administer((admin) => admin.addMember(slug, email, standing)),
    );

  remit
    .command('token')
    .description('manage tokens')
    .command('create <slug> <email>')
    .description('make a bearer token with which a client acts for a member')
    .option('--name <name>', 'what to call the client', 'API token')
    .option('--days <days>', 'days until it expires', days, DEFAULT_GRANT_DAYS)
    .action((slug: string, email: string, client: { name: string; days: number }) =>
      administer((admin) => admin.createToken(slug, email, client)),
    );

  remit
    .command('sign-in-link <email>')
    .description('make a link that signs a person in to the console, once')
    .action((email: string) => administer((admin) => admin.signInLink(email)));

  remit
    .command('master-key')
    .description('manage the key that wraps all others')
    .command('rotate')
    .description('replace it, with REMIT_NEW_MASTER_KEY if that is set')
    .action(() => administer((admin) => admin.rotateMasterKey()));

  const json = (): boolean => remit.opts().json === true;
  const audit = remit.command('audit').description('work with the audit trail');
  audit
    .command('verify <files...>')
    .description("check an export or an archive, or several of one workspace's as one chain, with no server")
    .option('--public-key <key>', 'the key that it must be signed with')
    .action((files: string[], _: object, command: Command) => verifyAudit(files, command.optsWithGlobals()));

  audit
    .command('archive <folder>')
    .description('move old months out of the database, into a file for each workspace')
    .requiredOption('--before <month>', 'the first month that stays, such as 2026-01')
    .action((folder: string, { before }: { before: string }) =>
      administer((admin) => admin.archiveAudit(folder, before)),
    );

  remit
    .command('backup <folder>')
    .description('copy the database, the apps and the master key into a new folder, also while the server runs')
    .option('--s3', 'put it in the storage of REMIT_S3_URL under this name, without the master key')
    .action(async (folder: string, { s3 }: { s3?: boolean }) =>
      print(await (s3 ? backUpToStore : backUp)(new Config(process.env), folder), json()),
    );

  remit
    .command('restore <folder>')
    .description('fill an empty data directory and database from a backup')
    .option('--s3', 'take the backup of this name from the storage of REMIT_S3_URL')
    .action(async (folder: string, { s3 }: { s3?: boolean }) =>
      print(await (s3 ? restoreFromStore : restore)(new Config(process.env), folder), json()),
    );

  remit
    .command('doctor')
    .description('check the settings, and all that the server needs')
    .action(async () => {
      if (!(await doctor(new Config(process.env), json()))) throw new SetupError('Some checks failed.');
    });

  addStdioCommand(remit);
  return remit;
}

/** Runs the `remit` command, and returns its exit code. */
export async function runCommand(argv: readonly string[]): Promise<number> {
  const json = argv.includes('--json');
  const administer: Administer = async (act) => {
    print(await withKnownInstance(new Config(process.env), (app) => act(app.get(Administration))), json);
  };
  try {
    await commands(administer).parseAsync(argv);
    return 0;
  } catch (error) {
    if (error instanceof Refusal && json) console.error(JSON.stringify(error));
    else console.error(error instanceof Refusal || error instanceof SetupError ? error.message : error);
    return 1;
  }
}
