import type { AddCommand } from './commands';

export const redactCommands: AddCommand[] = [];
