/** Finds the install-config of an install, wherever its logs keep one. */
import { listAt, maxTextBytes, readJson, readText, secretTexts, textAt, valueAt, type Bundle } from '../bundle';
import { configFromValue, configNames, parseConfig, type ConfigFile } from '../check';

const maxConfigBytes = 2e6;
const state = /(?:^|\/)\.openshift_install_state\.json$/;
const config = /(?:^|\/)install-config[^/]*\.ya?ml[^/]*$/;

/** What the installer used comes before `install-config.yaml` or a backup of it, which may have been edited since. */
export async function findInstallConfig(bundle: Bundle, signal?: AbortSignal): Promise<ConfigFile | undefined> {
  for await (const found of candidates(bundle, signal)) if (found?.root.get('baseDomain').exists) return found;
  return undefined;
}

async function* candidates(bundle: Bundle, signal?: AbortSignal): AsyncIterable<ConfigFile | undefined> {
  const parsed = (text?: string): ConfigFile | undefined =>
    text === undefined || text.length > maxConfigBytes ? undefined : parseConfig('install', text);
  const files = bundle.files.filter(({ path }) => state.test(path) || config.test(path));
  const own: { path: string; text: string }[] = [];
  // An archive gives all its credential files, and those of its other installs too.
  for await (const each of secretTexts({ ...bundle, files }, signal))
    if (files.some(({ path }) => path === each.path)) own.push(each);

  for (const { path, text } of own) if (state.test(path)) yield configFromValue('install', path, configInState(text));
  for (const file of bundle.files.filter(({ onDisk, size }) => onDisk && size <= maxTextBytes)) {
    if (/(?:^|\/)cluster-config\.yaml$/.test(file.path) && file.size <= maxConfigBytes)
      yield parsed(parsed(await readText(file))?.root.get('data', 'install-config').text);
    if (/(?:^|\/)resources\/configmaps\.json$/.test(file.path)) {
      const maps = listAt(await readJson(file), 'value', 'items');
      const map = maps.find((each) => textAt(each, 'metadata', 'name') === 'cluster-config-v1');
      yield parsed(textAt(map, 'data', 'install-config'));
    }
  }
  const isBackup = ({ path }: { path: string }): number => Number(path.split('/').at(-1) !== configNames.install);
  for (const { path, text } of own.sort((a, b) => isBackup(a) - isBackup(b))) if (config.test(path)) yield parsed(text);
}

function configInState(text: string): unknown {
  try {
    const assets: unknown = JSON.parse(text);
    return (
      valueAt(assets, '*installconfig.InstallConfig', 'config') ??
      valueAt(assets, '*agent.OptionalInstallConfig', 'config')
    );
  } catch {
    return undefined;
  }
}
