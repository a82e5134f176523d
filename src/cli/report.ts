import type { AddCommand } from './commands';

export const reportCommands: AddCommand[] = [];
