import { join } from 'node:path';
import { createConnection } from 'vscode-languageserver/node';
import { serve } from './serve';

serve(createConnection(), { workerScript: join(__dirname, 'scan-worker.js') });
