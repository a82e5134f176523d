export { redactAnalysis } from './redaction/analysis';
export { redactText } from './redaction/text';
export type { OverviewAction, OverviewMessage } from './overview/messages';
