export { categories, type Category } from './categories';
export { comparePhases, phases, phaseTitles, type Phase } from './phases';
