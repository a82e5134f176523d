export { redactAnalysis } from './redaction/analysis';
export { redactText } from './redaction/text';
