/** Gathers the request in the first argument with short limits, and prints the path and the hosts' failures. */
import { gather, planGathering } from '../../../src/gather';

async function main(): Promise<void> {
  const { limits, ...request } = JSON.parse(process.argv[2]!);
  const ignore = (): void => {};
  const ui = { progress: ignore, output: ignore, note: console.log };
  const { bundle, hosts } = await gather(await planGathering({ kind: 'bootstrap', ...request }), { ui, limits });
  for (const { failure } of hosts) console.log(failure?.message, 'Next:', failure?.nextStep);
  if (!bundle) process.exitCode = 2;
}

void main();
