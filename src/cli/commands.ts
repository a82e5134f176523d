import type { Command } from 'commander';

/** Each adds one command to the program, in the order of the help text. */
export const commands: ((program: Command) => void)[] = [];
