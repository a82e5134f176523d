import type { AddCommand } from './commands';

export const timelineCommands: AddCommand[] = [];
