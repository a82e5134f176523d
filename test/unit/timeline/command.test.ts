import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const project = join(__dirname, '../../..');
const example = join(project, 'examples/log-bundle-20260303104512');

function check(args, expected, input) {
  const result = spawnSync(process.execPath, [join(project, 'dist/cli.js'), 'timeline', ...args], {
    input,
    encoding: 'utf8',
  });
  assert.equal(result.status, expected.status ?? 0, result.stderr);
  assert.match(expected.status ? result.stderr : result.stdout, expected.prints);
  if (expected.omits) assert.doesNotMatch(result.stdout, expected.omits);
}

describe('bootstrap-triage timeline', () => {
  it("prints the example around the verdict's line", () =>
    check([example], { prints: /▶ .*manifest unknown/, omits: /# Warning/ }));

  it('takes a moment, a width and filters', () =>
    check(
      [
        example,
        '--around',
        '10:05',
        '--window',
        '1m',
        '--host',
        'bootstrap,master-0',
        '--unit',
        'bootkube',
        '--level',
        'error',
        '--grep',
        'pod status',
      ],
      {
        prints: /^# 10:04:30 to 10:05:30[^]*\n10:04:53 bootstrap bootkube ×2 ▶ Error: error while checking pod status/,
        omits: /kubelet/,
      },
    ));

  it('reads standard input, and prints no password', () => {
    const line =
      'time="2026-03-03T10:15:02Z" level=info msg="Login to the console with user: \\"kubeadmin\\", and password: \\"AAAAA-BBBBB-CCCCC-DDDDD\\""';
    check(['-'], { prints: /Login to the console/, omits: /BBBBB/ }, line);
  });

  it('refuses a width without a unit', () => check([example, '--window', '5'], { status: 2, prints: /such as 30s/ }));
  it('refuses an unknown host', () =>
    check([example, '--host', 'worker-9'], { status: 2, prints: /no logs of a host/ }));
});
