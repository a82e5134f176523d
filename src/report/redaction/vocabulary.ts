import { builtInCatalogue } from '../../rules';

/** Words that people choose as passwords and names, and that logs also use as words. */
const common = `password passwd secret secrets redhat openshift kubernetes kubeadmin admin administrator default cluster
  bootstrap master worker ironic metal3 installer assisted registry vsphere vmware nutanix openstack postgres service
  system unused example localhost proxy test testing local internal`;

let words: Set<string> | undefined;

/** Whether replacing `word` wherever it stands would garble the errors: the rules read it, or logs are full of it. */
export function isLogWord(word: string): boolean {
  if (!words) {
    const rules = JSON.stringify(builtInCatalogue(), (key, value: unknown) =>
      key === 'examples' || key === 'nearMisses' ? undefined : value,
    );
    const text = `${common} ${rules}`.toLowerCase();
    words = new Set([...text.split(/[^a-z\d]+/), ...text.split(/[^a-z\d-]+/)]);
  }
  return words.has(word.toLowerCase());
}
