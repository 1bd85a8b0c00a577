import { describe, expect, it } from '@jest/globals';
import { eventually, launchBrowser, signedInPage, signInLink, TestWorkspace } from '@remit/testing';
import readExcelFile from 'read-excel-file/node';
import { enter, visit } from '../../../../test/apps.js';
import { sharedServer } from '../../../../test/shared-server.js';

const test = sharedServer({ REMIT_WAIT_SECONDS: '30' });
const artifact = 'report';

const pull = (kind, agent = test.agent) => agent.ok('artifact_pull', { name: artifact, kind });
const write = (path, content, agent = test.agent) => agent.ok('artifact_file_write', { artifact, path, content });
const save = (agent = test.agent) => agent.call('artifact_save', { artifact });
const share = (access, person = test.owner) => person.console.ok('artifact_access_set', { artifact, access });

async function saveText(text, agent) {
  await write('document.md', `# ${text}`, agent);
  return save(agent);
}

/** The page's title, or the code of the refusal. */
async function shown(url, headers) {
  const { status, text } = await visit(url, { headers });
  return status === 200 ? /<title>(.*)<\/title>/.exec(text)[1] : JSON.parse(text).error;
}

describe('artifacts', () => {
  it('serves the latest version at the link, and each version unchanged at its own', async () => {
    const { url, guide, files } = await pull('document');
    expect([guide, files]).toEqual([expect.stringContaining('document.md'), expect.arrayContaining(['document.md'])]);
    const first = (await saveText('First')).data;
    expect((await saveText('Second')).data).toMatchObject({ version: 2, url });
    await test.agent.ok('artifact_command_run', { artifact, command: "echo '# Unsaved' > document.md" });
    const maker = await enter(url, test.owner);
    expect([await shown(url, maker), await shown(first.version_url, maker)]).toEqual(['Second', 'First']);
    for (const path of ['/v/3/', '/document.md', '/..%2f..%2fgit/HEAD', '/%']) {
      expect(await shown(url + path, maker)).toBe('not_found');
    }
    const read = await test.agent.ok('artifact_file_read', { artifact, path: 'document.md' });
    expect(read.content).toBe('# Unsaved\n');
    expect(await pull()).toMatchObject({ version: 2 });
    expect(await test.agent.call('artifact_pull', { name: 'Report', kind: 'chart' })).toMatchObject({ error: 'taken' });
  });

  it('keeps the last version when a save meets build_failed, no_output, too_large or saving', async () => {
    const { url } = await pull('document');
    await saveText('Kept');
    const large = "for (const name of 'ab') (await import('node:fs')).truncateSync(await made(name), 51 * 2 ** 20);";
    for (const [build, error, said] of [
      ['throw new Error("no figures");', 'build_failed', 'no figures'],
      ["(await import('node:fs')).symlinkSync('/etc', `${await made('a')}-link`);", 'build_failed', 'plain file'],
      ['', 'no_output', 'did not make'],
      ["await made('index.html');", 'no_output', 'empty'],
      [large, 'too_large', '100 MB'],
    ]) {
      await write(
        'build.ts',
        `const made = async (name) => (await Bun.write('dist/' + name, ''), 'dist/' + name);${build}`,
      );
      expect(await save()).toMatchObject({ error, message: expect.stringContaining(said) });
    }

    await write('build.ts', 'await Bun.sleep(60_000);');
    const slow = save();
    const { id } = await eventually(async () =>
      (await test.agent.ok('exec_search')).items.find(({ state }) => state === 'running'),
    );
    expect(await save()).toMatchObject({ error: 'saving' });
    expect(await test.agent.call('artifact_file_write', { artifact, path: 'a', content: '' })).toMatchObject({
      error: 'saving',
    });
    await test.agent.ok('exec_cancel', { id });
    expect(await slow).toMatchObject({ error: 'cancelled' });
    expect(await shown(url, await enter(url, test.owner))).toBe('Kept');
  });

  it('opens to each circle of readers only the versions since it was shared with them', async () => {
    const [maker, colleague] = await Promise.all([test.workspace.add('member'), test.workspace.add('member')]);
    const { url } = await pull('document', maker.agent);
    await saveText('Draft', maker.agent);
    await saveText('Internal', maker.agent);
    const member = await enter(url, colleague);
    expect([await shown(url), await shown(url, member)]).toEqual(['not_allowed', 'not_allowed']);
    expect([await save(), await test.agent.call('artifact_pull', { name: artifact })]).toMatchObject([
      { error: 'no_artifact' },
      { error: 'no_artifact' },
    ]);
    expect((await test.agent.ok('artifact_search')).items).toEqual([]);

    await share('workspace', maker);
    await write('document.md', '# Outside', maker.agent);
    expect([await shown(url, member), await shown(`${url}/v/1/`, member)]).toEqual(['Internal', 'not_allowed']);
    const read = await colleague.agent.ok('artifact_file_read', { artifact, path: 'document.md' });
    expect([read.content, (await save(colleague.agent)).error]).toEqual(['# Internal', 'forbidden']);
    await expect(enter(url, (await TestWorkspace.create(test.server)).owner)).rejects.toThrow();

    await save(maker.agent);
    await share('public');
    const earlier = `${url}/v/2/`;
    expect([await shown(url), await shown(earlier), await shown(earlier, member)]).toEqual([
      'Outside',
      'not_allowed',
      'Internal',
    ]);

    const { held: overtaken } = await saveText('Allowed', maker.agent);
    const { held } = await saveText('Changed since', maker.agent);
    expect(await test.workspace.allow(overtaken.id, maker.agent)).toMatchObject({ error: 'stale' });
    expect(await shown(url)).toBe('Outside');
    await test.workspace.allow(held.id, maker.agent);
    expect(await shown(url)).toBe('Changed since');

    await maker.console.ok('artifact_archive', { artifact });
    expect([await shown(url), (await save(maker.agent)).error]).toEqual(['no_artifact', 'no_artifact']);
    expect(await maker.agent.ok('artifact_unarchive', { artifact })).toMatchObject({ access: 'self', version: 4 });
    expect(await shown(url, member)).toBe('not_allowed');
  });

  it('reads a sheet as people save it, and keeps its text as text', async () => {
    const { url } = await pull('sheet');
    await write(
      'sheets/Data.csv',
      '\ufeffCosts, by item;;\r\n\r\nItem;Code;Spent\r\n<b>=1+1</b>;007;1.234,50\r\n;;\r\n=A1;12;2,5\r\n',
    );
    await save();
    await share('public');
    expect((await visit(url)).text).toContain('<td>&lt;b&gt;=1+1&lt;/b&gt;</td><td>007</td>');
    const [{ data }] = await readExcelFile((await visit(`${url}/sheet.xlsx`)).bytes);
    expect(data).toEqual([
      ['Item', 'Code', 'Spent'],
      ['<b>=1+1</b>', '007', 1234.5],
      ['=A1', '12', 2.5],
    ]);
  });

  it('reads past what stands around a table, and names what would make a figure wrong', async () => {
    const { url } = await pull('sheet');
    const saveSheet = async (file) => {
      const content = Buffer.from(file, 'latin1').toString('base64');
      await test.agent.ok('artifact_file_write', { artifact, path: 'sheets/Data.csv', content, encoding: 'base64' });
      return save();
    };
    for (const [file, cause] of [
      ['Item;Spent\nBolts;1.250\n', '1.250 could have decimals or thousands'],
      ['Item,Spent\nCafé,1\n', 'not UTF-8'],
      ['Item,Spent\nBolts,$5\n', 'Spent gets a total'],
      ['Item,Spent\nBolts,5\nTotal,5\n', 'count twice'],
    ]) {
      expect(await saveSheet(file)).toMatchObject({ error: 'build_failed', message: expect.stringContaining(cause) });
    }
    await saveSheet('sep=;\nCosts;May;;\nItem;Kilos;Rate;Spent\nBolts;1.250;0.5;N/A\nNuts;2;1.5;3\n');
    await share('public');
    expect((await readExcelFile((await visit(`${url}/sheet.xlsx`)).bytes))[0].data).toEqual([
      ['Item', 'Kilos', 'Rate', 'Spent'],
      ['Bolts', 1.25, 0.5, null],
      ['Nuts', 2, 1.5, 3],
    ]);
  });

  it('has a working starter of each kind, which the gallery opens', async () => {
    const uses = {
      page: (page) => page.getByText('587 hours a year').waitFor(),
      document: (page) => page.getByRole('link', { name: 'Next steps' }).waitFor(),
      slides: async (page) => (await page.keyboard.press('ArrowRight'), page.waitForURL(/#2$/)),
      chart: (page) => page.locator('.wide svg').getByText('Billing', { exact: true }).waitFor(),
      sheet: async (page) => (
        await page.getByLabel('Filter rows').fill('marketing'),
        page.getByText('29,400.00').waitFor()
      ),
    };
    for (const kind of Object.keys(uses)) {
      await test.agent.ok('artifact_pull', { name: `Sample ${kind}`, kind });
      await test.agent.ok('artifact_save', { artifact: `Sample ${kind}` });
    }
    await test.agent.ok('artifact_tags_set', { artifact: 'Sample chart', tags: ['Board', 'board '] });
    expect((await test.agent.ok('artifact_search', { tag: 'BOARD' })).items).toMatchObject([{ tags: ['board'] }]);

    const browser = await launchBrowser();
    try {
      const { page, errors } = await signedInPage(browser, await signInLink(test.server, test.owner.email));
      await page.getByRole('link', { name: 'Artifacts' }).click();
      for (const [kind, use] of Object.entries(uses)) {
        const opening = page.waitForEvent('popup');
        await page.getByRole('link', { name: `Sample ${kind}` }).click();
        const opened = await opening;
        await opened.waitForURL(new RegExp(`^http://sample-${kind}--[^/]+/$`));
        await use(opened);
        await opened.close();
      }
      await page.getByRole('article', { name: 'Sample chart' }).getByRole('button', { name: 'Share' }).click();
      await page.getByLabel('Who may open it').selectOption('workspace');
      await page.getByRole('button', { name: 'Apply' }).click();
      await page.getByRole('article').getByText('The workspace').waitFor();
      expect(errors).toEqual([]);
    } finally {
      await browser.close();
    }
  });
});
