import { join } from 'node:path';
import type { AgentSuggestion } from '../../core/result';
import type { World } from '../../core/world';
import { oneOf } from '../../parsers/phrases';
import { type Intent, INTENTS } from './intents';

const READ_AT_EACH_END = 2000;
const MOST_SUGGESTIONS = 2;

/** Code, quotations, addresses and file names are what a prompt talks about, not what it asks. */
const CITED =
  /```[^]*?(?:```|(?![^]))|`[^`\n]*`|"[^"\n]{0,300}"|\u201c[^\u201d\n]{0,300}\u201d|(?<!\w)'[^'\n]{0,100}'(?!\w)|^>.*/gm;
const PATH = /\w[/_.]\w/;
const OPENS_A_REQUEST = oneOf([
  'also',
  'please',
  'do',
  "don't",
  'i',
  'we',
  'add',
  'change',
  'check',
  'commit',
  'compare',
  'confirm',
  'design',
  'document',
  'find',
  'fix',
  'harden',
  'make',
  'mention',
  'move',
  'optimi[sz]e',
  'profile',
  'push',
  'remove',
  'rename',
  'research',
  'review',
  'run',
  'skip',
  'tell',
  'update',
  'upgrade',
  'verify',
  'write',
]);
/** "And" ends a clause only where a new request starts after it. */
const CLAUSE_END = new RegExp(
  oneOf([
    String.raw`[.!?;:,](?:\s|$)`,
    '\n',
    ' (?:but|then|so that|because|[-\u2013\u2014]) ',
    ` and (?=${OPENS_A_REQUEST} )`,
  ]),
);
const POLITE_WORD = oneOf([
  '[-*]',
  String.raw`\d+\)`,
  'please',
  'now',
  'also',
  'first',
  'next',
  'then',
  'and',
  'ok',
  'okay',
  'hey',
  'just',
  'kindly',
  "let's",
  '(?:can|could|would|will) (?:you|we)',
  "(?:i|we)(?: need| want|'d like| would like| have)(?: you)? to",
  'we should',
  'help me(?: to)?',
]);
const COURTESY = new RegExp(`^(?:${POLITE_WORD} )+`);
/** A clause that declines the work, puts it off, tells of the past, or asks for a small edit near the subject. */
const ASIDE = new RegExp(
  oneOf([
    String.raw`\b(?:don't|do not|no need|never|without|skip|ignore|forget)\b`,
    String.raw`\b(?:not now|later|tomorrow)\b`,
    String.raw`\b(?:yesterday|last (?:week|month|year)|already|went|passed)\b`,
    String.raw`\b(?:was (?:done|fine)|is (?:done|fine|finished))\b`,
    String.raw`\b(?:typo|spelling)\b`,
    String.raw`\bmy (?:laptop|computer|machine|internet|connection|wi-?fi)\b`,
    String.raw`^(?:no|not|rename|move|commit|push|open|print|translate)\b`,
    String.raw`^(?:after|once|when|while|since|i'll|we'll|i will|we will)\b`,
  ]),
);

function clausesOf(prompt: string): string[] {
  const prose = prompt.replace(CITED, ' it ');
  const ends =
    prose.length > 2 * READ_AT_EACH_END ? [prose.slice(0, READ_AT_EACH_END), prose.slice(-READ_AT_EACH_END)] : [prose];
  return ends
    .join('\n')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\breadme\.\w+/g, 'readme')
    .split(CLAUSE_END)
    .map((clause) =>
      clause
        .trim()
        .split(/\s+/)
        .map((word) => (PATH.test(word) && !/^v?\d/.test(word) ? 'it' : word))
        .join(' ')
        .replace(COURTESY, ''),
    )
    .filter((clause) => !ASIDE.test(clause));
}

function agentFor({ agent, agentNames }: Intent, world: World): string {
  const installed = [world.root, world.home]
    .flatMap((folder) => world.list(join(folder, '.claude', 'agents')))
    .flatMap((file) => (/^[\w.-]+\.md$/.test(file) ? file.slice(0, -3) : []));
  return installed.includes(agent) ? agent : (installed.find((name) => agentNames.test(name)) ?? agent);
}

export function agentsFor(prompt: string, world: World): AgentSuggestion[] {
  const clauses = clausesOf(prompt);
  return INTENTS.filter(({ request }) => clauses.some((clause) => request.test(clause)))
    .slice(0, MOST_SUGGESTIONS)
    .map((intent) => ({ agent: agentFor(intent, world), reason: `The request is about ${intent.name}.` }));
}
