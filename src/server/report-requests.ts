/** Answers for the overview, the report and the redacted copy, all of which read the bundle's files. */
import { confirmationFor } from '../check';
import {
  briefReport,
  describeRedaction,
  markdownReport,
  overviewHtml,
  redactBundle,
  redactedName,
  resultWithoutSecrets,
} from '../report';
import type { Channel } from './channel';
import { preparedFor, prepareSoon } from './prepared';
import type { Sessions } from './sessions';

export function answerReportRequests(editor: Channel, sessions: Sessions): void {
  editor.answer('overview', async ({ bundle, resources, withChart }, signal) => {
    const result = await sessions.analyzed(bundle);
    const chart = withChart ? await preparedFor(result).chart.get(signal) : 'pending';
    if (withChart) prepareSoon(sessions.find(bundle));
    const canConfirm = confirmationFor(result.analysis, result.bundle) !== undefined;
    return overviewHtml({ ...(await resultWithoutSecrets(result)), chart, canConfirm }, resources);
  });

  editor.answer('report', async ({ bundle: id, brief }) => {
    const { analysis, bundle } = await resultWithoutSecrets(await sessions.analyzed(id));
    return brief ? briefReport(analysis) : markdownReport(analysis, bundle);
  });

  editor.answer('redactedName', async ({ bundle }) => redactedName((await sessions.analyzed(bundle)).bundle));

  editor.answer('redact', async ({ bundle: id, output, standIns }, signal) => {
    const { bundle } = await sessions.analyzed(id);
    let told = 0;
    const onProgress = (done: number, total: number): void => {
      const percent = Math.floor((100 * done) / Math.max(total, 1));
      if (percent > told) editor.tell('redacting', { output, percent: (told = percent) });
    };
    return describeRedaction(await redactBundle(bundle, output, { standIns, replace: true, signal, onProgress }));
  });
}
