import assert from 'node:assert/strict';
import { isErrorLine, parseLine, printable, repeatKey } from '../../../src/logs';

describe('isErrorLine', () => {
  const cases = {
    'FATAL all is well': true,
    'level=info msg=failed to connect': false,
    'Error: unhealthy cluster': true,
    'Mar 03 10:15:02 h systemd[1]: Failed to start Kubelet.': true,
    'Mar 03 10:15:02 h conmon[1]: conmon 0123456789abcdef0123 <nwarn>: Failed to open cgroups file': false,
    'dial tcp 192.0.2.1:6443: connect: connection refused': true,
    'Writing failed-units.txt and errors.go with --fail-swap-on': false,
    'finished with no error, 0 failed': false,
    '"Error": "",': false,
    'done, error=<nil>': false,
  };
  for (const [text, expected] of Object.entries(cases)) {
    it(`${expected ? 'accepts' : 'rejects'} ${text}`, () => assert.equal(isErrorLine(parseLine(text)), expected));
  }
});

describe('printable', () => {
  const cases = {
    'colour codes': ['\x1b[1;31mred\x1b[0m', 'red'],
    "a window's title": ['a\x1b]0;title\x07b', 'ab'],
    'the target of a link': ['\x1b]8;;https://example.com\x1b\\a\x1b]8;;\x1b\\', 'a'],
    'cursor movement': ['a\r\x1b[2K\x9b1Ab\b', 'ab'],
    'an escape hidden in another': ['\x1b\x1b[0m[2J', '[2J'],
    'marks that reorder text': ['a\u202eb', 'ab'],
    'nothing else': ['a\tb\né 日本', 'a\tb\né 日本'],
  };
  for (const [title, [text, expected]] of Object.entries(cases)) {
    it(`removes ${title}`, () => assert.equal(printable(text), expected));
  }
});

describe('repeatKey', () => {
  it('ignores what changes with each try', () =>
    assert.equal(repeatKey('#3 from 192.0.2.1:40122 took 1.5s'), repeatKey('#14 from 192.0.2.1:51007 took 1m20s')));
  for (const [a, b] of [
    ['status 401', 'status 503'],
    ['192.0.2.1:6443', '192.0.2.2:6443'],
    ['api:6443', 'api:22623'],
  ]) {
    it(`tells ${a} from ${b}`, () => assert.notEqual(repeatKey(a), repeatKey(b)));
  }
});
