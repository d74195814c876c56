import { printable } from '../../core/text';

/** Text that is HTML already. Everything else is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  if (content === false || content === undefined) return '';
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Not called `html`, so that a formatter leaves its white space alone. */
export const markup = (literals: TemplateStringsArray, ...values: Content[]): Markup =>
  new Markup(literals.map((literal, index) => literal + sourceOf(values[index])).join(''));
