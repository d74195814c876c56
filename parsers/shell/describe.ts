import { printableLine, shorten } from '../../core/text';
import type { Effect, Target } from './effects';
import { shown } from './values';

const quoted = (word: string): string => (/^[^\s'"]+$/.test(word) ? word : JSON.stringify(word));

function words(effect: Effect, name: (path: string) => string): string {
  const files = ({ path, selection }: Target): string =>
    selection ? `${selection.names.join(', ') || 'files'} under ${name(path)}` : name(path);
  switch (effect.kind) {
    case 'run': {
      const through = effect.wrappers.length > 0 ? `, through ${effect.wrappers.join(', ')}` : '';
      const command = shorten([effect.program, ...effect.args].map(quoted).join(' '), 100);
      return `runs ${command} (in ${name(effect.cwd)}${through})`;
    }
    case 'write':
      return `writes ${files(effect)}`;
    case 'unpack':
      return `overwrites files under ${files(effect)}`;
    case 'delete':
      return `deletes ${files(effect)}${effect.recursive ? ', recursively' : ''}`;
    case 'move':
      return `moves ${files(effect)} to ${name(effect.to)}`;
    case 'make-folder':
      return `makes the folder ${files(effect)}`;
    case 'run-download':
      return 'executes downloaded text';
    case 'fork-bomb':
      return 'forks without end';
    case 'unparsed':
      return `does not parse: ${shorten(effect.text, 100)}`;
  }
}

/** One line for people to read. `name` shortens a path. */
export const describeEffect = (effect: Effect, name: (path: string) => string): string =>
  printableLine(shown(words(effect, name) + (effect.script ? ` [in ${name(effect.script)}]` : ''))) +
  (effect.remote ? ' [on another host or in a container]' : '');
