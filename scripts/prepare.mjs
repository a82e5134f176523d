/**
 * Builds after `npm ci`, and in the temporary clone that npm makes of a git URL.
 *
 * For `npm install -g <git URL>`, npm passes the global flag on to its install in that clone. The clone then gets
 * no build tools, and the package's place becomes a link to it, which dangles once the clone is removed.
 */
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cwd, env, platform } from 'node:process';

if (!existsSync('node_modules/tsx')) {
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
}
execSync('npm run build --global=false --prefix .', { stdio: 'inherit' });

if (env.npm_config_global === 'true' && basename(cwd()).startsWith('git-clone')) {
  const place = join(env.npm_config_global_prefix, platform === 'win32' ? '' : 'lib', 'node_modules/bootstrap-triage');
  if (existsSync(place) && lstatSync(place).isSymbolicLink() && realpathSync(place) === realpathSync(cwd())) {
    unlinkSync(place);
    mkdirSync(place);
  }
}
