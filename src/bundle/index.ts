export * from './gather-record';
export type * from './location';
export * from './model';
