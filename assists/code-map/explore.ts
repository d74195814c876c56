import { printable, shorten } from '../../core/text';
import { keywordsOf, LETTERS } from '../../core/words';
import { oneOf } from '../../parsers/phrases';
import { linesWithin, symbolLine } from './listing';
import { indexedRoot } from './location';
import { filesAbout, rankSymbols } from './rank';
import type { CodeIndex } from './store';
import { realPath } from '../../workspace/system/files';
import { findProgram } from '../../workspace/system/programs';
import { absoluteLaunch } from '../../workspace/system/self';
import { BUNDLE } from '../../workspace/system/locations';
import { externalMap, externalOverview } from './external-map';
import { askIndex, type IndexedProject } from './quick-index';

const OVERVIEW_CHARACTERS = 2500;
const REQUEST_CHARACTERS = 3000;
const MOST_KEYWORDS = 12;
const MOST_RANKED_FILES = 600;

const ASKING_LIST = oneOf([
  'explore',
  'find',
  'search',
  'locate',
  'list',
  'show',
  'identify',
  'understand',
  'explain',
  'describe',
  'investigate',
  'report',
  'summari[sz]e',
  'code',
  'codebase',
  'project',
  'repo',
  'repository',
  'files?',
  'implemented',
  'implementation',
  'defined',
  'works?',
  'related',
  'relevant',
  'thorough(?:ly|ness)?',
  'quick',
  'medium',
  'including',
]);
/** Words that ask for a search, and say nothing of what to look for. */
const ASKING = new RegExp(`^${ASKING_LIST}$`);

/** Where an overview can come from. */
export interface CodeMaps {
  /** How to run more queries on this machine. */
  commands: string;
  /** Empty when nothing matches, and undefined when no source could answer. */
  overview(request: string): Promise<string | undefined>;
}

/** The command that starts this copy of donegate, which need not be on PATH. */
export function launchCommand(root: string): string {
  const onPath = findProgram('donegate', root);
  return onPath && realPath(onPath) === realPath(BUNDLE) ? 'donegate' : absoluteLaunch();
}

/** In the request's own spelling, since humps tell where a name's words part. */
function keywordsIn(request: string): string {
  const words = request.slice(0, REQUEST_CHARACTERS).match(new RegExp(`[${LETTERS}_]+`, 'g')) ?? [];
  const telling = words.filter((word) => keywordsOf(word).length > 0 && !ASKING.test(word.toLowerCase()));
  const isName = (word: string): boolean => /[a-z][A-Z_]/.test(word);
  const kept = new Set([...new Set([...telling.filter(isName), ...telling])].slice(0, MOST_KEYWORDS));
  return [...new Set(telling)].filter((word) => kept.has(word)).join(' ');
}

function ownOverview(project: IndexedProject, keywords: string): Promise<string> {
  const about = (index: CodeIndex): string[] => filesAbout(index, keywords, MOST_RANKED_FILES / 2);
  return askIndex(project, about, (linker) => {
    let ranked = keywords ? rankSymbols(linker, keywords, MOST_RANKED_FILES) : [];
    if (ranked.length === 0 && linker.index.size <= MOST_RANKED_FILES)
      ranked = rankSymbols(linker, '', MOST_RANKED_FILES);
    return linesWithin(OVERVIEW_CHARACTERS, ranked, symbolLine).join('\n');
  });
}

/** Undefined in a project with no index. */
export function codeMapsOf(project: IndexedProject): CodeMaps | undefined {
  const root = indexedRoot(project.root);
  const external = externalMap(project.root);
  if (!root && !external) return undefined;
  return {
    commands: root
      ? `\`${launchCommand(root)} code\` with \`map <words>\`, \`symbol <name>\`, \`callers <name>\` or \`callees <name>\``
      : `\`${external!.name} --agent map <words>\``,
    async overview(request) {
      const keywords = keywordsIn(request);
      const theirs = external && (await externalOverview(external, project.root, keywords, OVERVIEW_CHARACTERS));
      return theirs || !root ? theirs : ownOverview({ ...project, root }, keywords);
    },
  };
}

// What we quote is indented, so that it cannot pass for a line of our own.
const indented = (text: string): string => printable(text).replace(/^/gm, '  ');

export function overviewText(overview: string, { commands }: CodeMaps): string {
  const found = overview
    ? `Overview from the code map, the most relevant first:\n${indented(overview)}`
    : 'The code map has no symbol that matches the request.';
  return `${found}\nFor more, run ${commands}.`;
}

/** `detective` is the name that launches that agent, if it is installed. */
export const redirectText = (request: string, overview: string, detective: string | undefined): string =>
  [
    'donegate: this project has a code map, which answers questions of structure faster than Explore.',
    detective
      ? `Launch the agent "${detective}" instead, and give it the request, the overview and the command below.`
      : 'The "detective" agent that reads it is not installed here, so run the command below yourself.',
    'If the map does not suit the question, repeat the same Explore call and it will go through.',
    `Request:\n${indented(shorten(request.trim(), REQUEST_CHARACTERS))}`,
    overview,
  ].join('\n');
