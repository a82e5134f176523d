import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function find(variable: string, names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return process.env[variable] || names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
}

export function findCodeServer(): string | undefined {
  return find('CODE_SERVER', ['code-server']);
}

export function codeServer(): string {
  const path = findCodeServer();
  if (!path) throw new Error('Install code-server 4.96 or later, and put it on PATH or its path in CODE_SERVER.');
  return path;
}

export function chromium(): string {
  const path = find('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  if (!path) throw new Error('Install Chromium or Chrome, and put it on PATH or its path in CHROMIUM.');
  return path;
}
