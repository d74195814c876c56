import type { HereDoc, Redirection } from 'unbash';
import { contentOf, type Context, pathOf, runsSince, spanOf, withFlow, writeFile } from './context';
import { UNKNOWN } from './values';
import { partsValue, textOf } from './words';

function hereText({ body, delimiter, operator }: HereDoc, context: Context): string {
  const unescaped = (): string => (delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1'));
  const text = body.parts ? partsValue(body.parts, context).replaceAll('\0', ' ') : unescaped();
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}

/** Runs `read` with its input and output redirected, and returns what is left of its output. */
export function redirected(
  redirects: readonly Redirection[],
  outer: Context,
  read: (inner: Context) => string,
): string {
  let context = outer;
  const start = outer.pipelineStart ?? outer.line.effects.length;
  const outputs: ((output: string) => void)[] = [];
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') context = { ...context, input: hereText(redirect, outer) };
    if (redirect.type === 'HereDoc' || !redirect.target) continue;
    const { operator, descriptor, target } = redirect;
    const [inner] = target.parts ?? [];
    const takesOutput = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
    if (inner?.type === 'ProcessSubstitution' && inner.operator === '>') {
      outputs.push((input) => textOf(target, { ...outer, input }));
      continue;
    }
    const word = textOf(target, outer);
    if (operator === '<<<') context = { ...context, input: `${word}\n` };
    else if (operator === '<') {
      const input = outer.line.tracer?.file(word, outer) ?? contentOf(word, outer);
      context = { ...context, input: input ?? UNKNOWN, inputFiles: input === undefined ? [pathOf(word, outer)] : [] };
    } else if (operator !== '<&' && !(operator === '>&' && /^(?:\d+-?|-)$/.test(word))) {
      // The file is opened before the command runs, so in the folder of that moment.
      const place = { ...outer, shell: { ...outer.shell }, span: spanOf(redirect, outer) };
      const appends = /(?:>>|<>)$/.test(operator);
      outputs.push((output) =>
        writeFile(word, takesOutput ? output : UNKNOWN, appends, place, runsSince(start, outer)),
      );
      if (takesOutput) context = withFlow(context, { output: 'file' });
    }
  }
  const output = read(context);
  for (const send of outputs) send(output);
  return context.flow === outer.flow ? output : '';
}
