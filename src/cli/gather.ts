import type { AddCommand } from './commands';

export const gatherCommands: AddCommand[] = [];
