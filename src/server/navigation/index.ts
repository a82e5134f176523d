export { containerAt, containerLinks, type ContainerMention } from './containers';
export { foldingRanges } from './folding';
export { outline } from './outline';
