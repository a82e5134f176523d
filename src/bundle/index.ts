export * from './gather-record';
export { isBundleFolder, isInstallDirectory, looksLikeBundle } from './intake/recognise';
export { defaultLimits, maxLineBytes, maxTextBytes } from './limits';
export type * from './location';
export * from './model';
export { isSecret } from './names';
export { openBundle, openStream, openText } from './open';
export { readJson, type JsonDocument } from './read-json';
export { eachLine, readLines, readText, type NumberedLine } from './read-text';
