/** Imported first: the decoding thread takes as long to start as the rest of the program does to load. */
import { prepareDecoder } from '../bundle';

if (process.argv.slice(2).some((word) => /\.(?:t?xz|t?zst|t?bz2)$/.test(word))) prepareDecoder();
