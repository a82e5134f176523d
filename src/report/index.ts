export { redactAnalysis } from './redaction/analysis';
export { redactText } from './redaction/text';
export type { OverviewAction, OverviewMessage } from './overview/messages';
export { markdownReport } from './markdown';
export { overviewHtml, type Overview, type PageResources } from './overview/page';
export type { BundleSummary } from './wording';
