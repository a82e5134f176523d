import { printable } from '../../logs';

/** Markup that is safe to send to a page. Only `html` makes it. */
class Html {
  constructor(readonly source: string) {}
}
export type { Html };

export type Content = Html | string | number | false | undefined | null | Content[];

/** A template in which every value is escaped unless it is `Html`. Attribute values must be in double quotes. */
export function html(literals: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(literals.reduce((source, literal, index) => source + render(values[index - 1]) + literal));
}

function render(content: Content): string {
  if (content instanceof Html) return content.source;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === undefined || content === null) return '';
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
