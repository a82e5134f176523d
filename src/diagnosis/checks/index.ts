import type { Check } from './check';

export const checks: Check[] = [];
