import type { Command } from 'commander';
import { gatherCommands } from './gather';
import { redactCommands } from './redact';
import { reportCommands } from './report';
import { timelineCommands } from './timeline';

export type AddCommand = (program: Command) => void;

/** In the order of the help text. */
export const commands: AddCommand[] = [...gatherCommands, ...timelineCommands, ...reportCommands, ...redactCommands];
