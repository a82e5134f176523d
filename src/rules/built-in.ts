import compiled from './built-in.json';
import type { Catalogue } from './rule';

/** The catalogue in `catalogue/`, which the build compiles to JSON so that no YAML is parsed at start-up. */
export function builtInCatalogue(): Catalogue {
  return compiled as Catalogue;
}
