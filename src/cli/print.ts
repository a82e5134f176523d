import type { Analysis } from '../diagnosis';
import { redactAnalysis, textReport, type TextStyle } from '../report';

export function terminalStyle(): TextStyle {
  const { isTTY, columns } = process.stdout;
  return {
    width: Math.min(isTTY && columns > 0 ? columns : 100, 120),
    colour: isTTY === true && process.stdout.hasColors(),
  };
}

export function printAnalysis(analysis: Analysis): void {
  process.stdout.write(textReport(redactAnalysis(analysis), terminalStyle()));
}
