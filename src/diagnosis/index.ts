export type * from './analysis';
