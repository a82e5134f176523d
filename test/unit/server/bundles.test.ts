import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { eventually, withClient } from './client';
import { entry, hugeJournal, journal, messages, rules } from './logs';

const { cause, unknown, calm } = messages;
const jammed = 'network/jammed-sprocket';
const bootkube = 'bootstrap/journals/bootkube.log';
const wholeJournal = 'bootstrap/journals/journal.log.gz';

describe('open bundles', () => {
  const client = withClient();

  it('are listed with their files before they are analysed', async () => {
    await client().ask('open', { path: client().folder({ [bootkube]: journal(cause) }) });
    const steps = client()
      .heard('changed')
      .map((state) => [state.status, state.bundle?.files.length, state.analysis?.outcome]);
    assert.deepEqual(steps, [
      ['opening', undefined, undefined],
      ['analyzing', 1, undefined],
      ['ready', 1, 'failed'],
    ]);
  });

  it('fail with one line when the path is missing', async () => {
    const { status, error } = await client().ask('open', { path: join(client().folder({ a: '' }), 'gone') });
    assert.equal(status, 'failed');
    assert.match(error, /^There is no file or folder at .*gone\.$/);
  });

  it('are analysed again when a log grows', async () => {
    const path = client().folder({ [bootkube]: journal(calm) });
    assert.equal((await client().ask('open', { path })).analysis.verdict, null);
    appendFileSync(join(path, bootkube), `${entry(5, cause)}\n`);
    await client().fileChanged(client().uri(path, bootkube));
    assert.equal((await client().marks(jammed))[0].range.start.line, 1);
  });

  it('are not analysed again when nothing has changed', async () => {
    const path = client().folder({ [bootkube]: journal(cause) });
    await client().ask('open', { path });
    const told = client().heard('changed').length;
    assert.equal((await client().ask('open', { path })).status, 'ready');
    assert.equal(client().heard('changed').length, told);
  });

  it('lose their marks when their folder is deleted', async () => {
    const path = client().folder({ [bootkube]: journal(cause) });
    await client().ask('open', { path });
    await client().marks(jammed);
    rmSync(path, { recursive: true });
    await client().fileChanged(client().uri(path));
    await client().marks(jammed, 0);
    assert.equal(client().heard('changed').at(-1).status, 'failed');
  });

  it('name the views whose file has changed, and no others', async () => {
    const other = 'bootstrap/journals/crio.log.gz';
    const path = client().folder({ [wholeJournal]: gzipSync(journal(calm)), [other]: gzipSync(journal(calm)) });
    await client().ask('open', { path });
    const uris = [];
    for (const file of [wholeJournal, other]) {
      uris.push((await client().ask('locate', { bundle: path, location: { file, line: 1 } })).uri);
      await client().show(uris.at(-1));
    }
    writeFileSync(join(path, wholeJournal), gzipSync(journal(calm, cause)));
    await client().ask('open', { path });
    assert.deepEqual(client().heard('outdated'), [{ uris: [uris[0]] }]);
    assert.match(await client().ask('read', { uri: uris[0] }), /sprocket is jammed/);
  });

  it('take their marks and private copies with them when closed', async () => {
    const path = client().folder({ [wholeJournal]: gzipSync(journal(cause)) });
    await client().ask('open', { path });
    await client().marks(jammed);
    assert.equal(readdirSync(client().copies).length, 1);
    await client().ask('close', { bundle: path });
    await client().marks(jammed, 0);
    assert.deepEqual(readdirSync(client().copies), []);
  });

  it('can be cancelled, and then analysed after all', async () => {
    const path = client().folder({ [bootkube]: hugeJournal(100_000, 5) });
    const opening = client().ask('open', { path });
    await client().ask('cancel', { bundle: path });
    assert.equal((await opening).status, 'cancelled');
    assert.equal((await client().ask('open', { path })).analysis.verdict.rule, jammed);
  });

  it('mark a file once when two of them hold it', async () => {
    const path = client().folder({ [bootkube]: journal(cause) });
    await client().ask('open', { path });
    await client().ask('open', { path: join(path, bootkube) });
    await client().show(client().uri(path, bootkube));
    assert.match(await client().hover(client().uri(path, bootkube), 0), /Verdict/);
    await client().marks(jammed, 1);
  });
});

describe('text that is not saved', () => {
  const client = withClient();
  const markedLine = (line: number) =>
    eventually(async () => assert.equal((await client().marks(jammed))[0].range.start.line, line));

  it('is analysed in an untitled editor, as it is typed and until it is closed', async () => {
    const document = 'untitled:Untitled-1';
    const opening = client().ask('open', { document });
    await client().show(document, journal(cause));
    assert.equal((await opening).analysis.verdict.rule, jammed);
    await client().type(document, journal(calm, calm, cause));
    await markedLine(2);
    await client().hide(document);
    await client().marks(jammed, 0);
    assert.deepEqual(client().heard('closed'), [{ bundle: document }]);
  });

  for (const [what, opened] of [
    ['a lone log', bootkube],
    ["a bundle's log", ''],
  ]) {
    it(`counts in place of ${what} until the changes are dropped`, async () => {
      const folder = client().folder({ [bootkube]: journal('a\rb', cause) });
      const uri = client().uri(folder, bootkube);
      await client().ask('open', { path: join(folder, opened) });
      await client().show(uri);
      await markedLine(2);
      await client().type(uri, journal(calm, calm, calm, calm, cause));
      await markedLine(4);
      assert.match(await client().hover(uri, 4), /A sprocket is jammed/);
      assert.equal(
        new Set(
          client()
            .heard('changed')
            .map(({ id }) => id),
        ).size,
        1,
      );
      await client().hide(uri);
      await markedLine(2);
    });
  }
});

describe('team rules', () => {
  const client = withClient();

  it('show a fault on its line while the sound rules work, until it is mended', async () => {
    const folder = client().folder({ 'good.yaml': rules, 'bad.yaml': 'version: 1\nsilence:\n  - dns/no-such-rule\n' });
    await client().ask('setRules', { paths: [folder] });
    const [fault] = client().diagnostics.get(client().uri(folder, 'bad.yaml'));
    assert.equal(fault.range.start.line, 2);
    assert.match(fault.message, /dns\/no-such-rule/);
    await client().ask('open', { path: client().folder({ [bootkube]: journal(cause) }) });
    await client().marks(jammed);

    writeFileSync(join(folder, 'bad.yaml'), `version: 1\nsilence: [${jammed}]\n`);
    await client().ask('setRules', { paths: [folder] });
    await client().marks(jammed, 0);
    assert.equal(client().diagnostics.has(client().uri(folder, 'bad.yaml')), false);
  });

  it('are offered unasked only on an error that no rule knows, and the draft explains that line', async () => {
    const path = client().folder({ [bootkube]: journal(calm, `${unknown} at https://bob:hunter22@proxy.example.com`) });
    const uri = client().uri(path, bootkube);
    await client().ask('open', { path });
    await client().show(uri);
    const offered = async (line: number, triggerKind: number) => {
      const range = { start: { line, character: 0 }, end: { line, character: 0 } };
      return (await client().request('codeAction', uri, line, { range, context: { diagnostics: [], triggerKind } }))
        .length;
    };
    assert.deepEqual([await offered(0, 2), await offered(0, 1), await offered(1, 2)], [0, 1, 1]);

    const draft = await client().ask('draftRule', { uri, position: { line: 1, character: 0 } });
    assert.doesNotMatch(draft, /hunter22/);
    await client().ask('setRules', { paths: [client().folder({ 'draft.yaml': draft })] });
    await eventually(async () => assert.match(await client().hover(uri, 1), /Verdict/));
  });
});
