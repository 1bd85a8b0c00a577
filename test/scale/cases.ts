const object = 'invoice';
const midnight = new Date(new Date().setHours(0, 0, 0, 0)).toISOString();
const today = { since: midnight, by_agents: true, per_page: 1 };
const trail = { hide_console_reads: true, per_page: 50 };
const ownGrant = async ({ owner }) => (await owner.agent.ok('user_whoami')).grant.id;
const busyGrant = async ({ owner }) => (await owner.agent.ok('grant_search', { keyword: 'clerk-7@' })).items[0].id;

/**
 * Calls beside the tools' examples: those of the console's pages, and searches for what is common, rare and absent.
 * Each is `[tool, title, params, who calls]`. The colleague is a member who has made hardly any calls.
 */
export const CASES = [
  ['event_search', 'home page, done', { ...today, outcome: 'done' }],
  ['event_search', 'home page, refused', { ...today, outcome: 'refused' }],
  ['event_search', 'home page, changes', { ...today, outcome: 'done', effect: 'execute', per_page: 6 }],
  ['event_search', "a member's home page", { ...today, outcome: 'done' }, 'colleague'],
  ['event_search', 'audit page', trail],
  ['event_search', "a member's audit page", trail, 'colleague'],
  ['event_search', 'refused', { ...trail, outcome: 'refused' }],
  ['event_search', 'held', { ...trail, outcome: 'held' }],
  ['event_search', 'a busy person', { person: 'clerk-7@example.com' }],
  ['event_search', 'a quiet person', { person: 'colleague@example.com' }],
  ['event_search', 'a busy client', async (sample) => ({ grant: await busyGrant(sample), per_page: 50 })],
  ['event_search', 'a quiet client', async (sample) => ({ grant: await ownGrant(sample), per_page: 50 })],
  ['event_search', 'a common tool', { tool: 'record_search' }],
  ['event_search', 'an app', { app: 'app-1' }],
  ['event_search', 'a common object', { object }],
  ['event_search', 'an absent object', { object: 'supplier' }],
  ['event_search', 'proposals', { effect: 'propose' }],
  ['event_search', 'a common keyword', { ...trail, keyword: 'invoice' }],
  ['event_search', 'a rare keyword', { ...trail, keyword: 'archive' }],
  ['event_search', 'an absent keyword', { ...trail, keyword: 'payroll' }],
  ['event_search', 'the feed from its start', { cursor: 'start' }],
  ['audit_export', 'today', { since: midnight }],
  ['held_search', 'all', { status: 'any' }],
  ['held_search', 'denied', { status: 'denied' }],
  ['proposal_search', 'waiting for me', { waiting_for_me: true, per_page: 1 }],
  ['proposal_search', 'all', { per_page: 50 }],
  ['exec_search', 'all', {}],
  ['exec_search', 'running', { state: 'running' }],
  ['grant_search', 'a hundred', { per_page: 100 }],
  ['app_search', 'apps page', { per_page: 60 }],
  ['usage_search', 'by day', { by: 'day', per_page: 100 }],
  ['usage_search', 'by branch', { by: 'branch' }],
  ['operator_workspace_search', 'all', {}, 'actor'],
  ['operator_site_search', 'all', {}, 'actor'],
  ['tool_search', 'operations', { keyword: 'list customer invoices' }],
  ['tool_search', 'all', {}],
  ['record_search', 'records page', { object, per_page: 50 }],
  ['record_search', 'newest first', { object, sort: ['-created_at'] }],
  ['record_search', 'by an index', { object, where: { status: { eq: 'open' } } }],
  ['record_search', 'sorted by an index', { object, sort: ['-number'] }],
  ['record_search', 'by a unique value', { object, where: { number: { eq: 'B-77' } } }],
  ['record_search', 'archived', { object, archived: true }],
  ['record_search', 'a common keyword', { object, keyword: 'order' }],
  ['record_search', 'an absent keyword', { object, keyword: 'payroll' }],
  ['grid_query', 'unsorted', { solution: 'billing', grid: 'invoice' }],
  ['record_aggregate', 'one row', { object, where: { number: { eq: 'B-77' } }, aggregates: [{ function: 'count' }] }],
];

/** Calls that are not interactive, by the reason. They are timed too, and listed apart. */
export const APART = {
  'Runs code in a sandbox': /^(code_run|app_(check|test|command_run)|artifact_(command_run|save))$/,
  'Builds or starts an app': /^app_(create|install|preview|promote|rollback)$/,
  'Generates code in a sandbox': /^app_(add|remove|(model|namespace|page|schedule|webhook)_(create|change))$/,
  "Copies an app's database": /^app_(backup_(create|load)|database_restore)$/,
  'Imports or exports a file': /^(record_(import|export)|runtime_export|connection_(set|refresh))$/,
  'Reads every row: a sum, or a sort or a keyword with no index':
    /^(record_(aggregate|search|search: an absent keyword)|grid_(query|test)|runtime_(figures|lookup))$/,
  "Reads all of a person's workspaces' calls, to take their address out": /^user_erase$/,
};
