import { join } from 'node:path';
import type { AgentSuggestion } from '../../core/result';
import type { World } from '../../core/world';
import { type Intent, INTENTS } from './intents';

const READ_AT_EACH_END = 2000;
const MOST_SUGGESTIONS = 2;

/** Code, quotations, addresses and file names are what a prompt talks about, not what it asks. */
const CITED =
  /```[^]*?(?:```|(?![^]))|`[^`\n]*`|"[^"\n]{0,300}"|\u201c[^\u201d\n]{0,300}\u201d|(?<!\w)'[^'\n]{0,100}'(?!\w)|^>.*/gm;
const PATH = /\w[/_.]\w/;
/** "And" ends a clause only where a new request starts after it. */
const CLAUSE_END =
  /[.!?;:,](?:\s|$)|\n| (?:but|then|so that|because|[-\u2013\u2014]) | and (?=(?:also|please|do|don't|i|we|add|change|check|commit|compare|confirm|design|document|find|fix|harden|make|mention|move|optimi[sz]e|profile|push|remove|rename|research|review|run|skip|tell|update|upgrade|verify|write) )/;
const COURTESY =
  /^(?:(?:[-*]|\d+\)|please|now|also|first|next|then|and|ok|okay|hey|just|kindly|let's|(?:can|could|would|will) (?:you|we)|(?:i|we)(?: need| want|'d like| would like| have)(?: you)? to|we should|help me(?: to)?) )+/;
/** A clause that declines the work, puts it off, tells of the past, or asks for a small edit near the subject. */
const ASIDE =
  /\b(?:don't|do not|no need|never|without|skip|ignore|forget|not now|later|tomorrow|yesterday|last (?:week|month|year)|already|typo|spelling|went|passed|was (?:done|fine)|is (?:done|fine|finished))\b|\bmy (?:laptop|computer|machine|internet|connection|wi-?fi)\b|^(?:no|not|rename|move|commit|push|open|print|translate|after|once|when|while|since|i'll|we'll|i will|we will)\b/;
/** In "the security page" or "the docs folder", the word only names something. */
const NAMES_A_THING =
  '(?! (?:page|tab|team|folder|directory|file|button|label|link|icon|badge|menu|section|heading|title|variable|field|column|flag|branch|channel|meeting|ticket|guard|group|diagram|dashboard|chart|table|script|site|url|number|settings|question|reviews? (?:page|form))s?\\b)';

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

function isAskedFor({ cue, requests }: Intent, clauses: string[]): boolean {
  const cued = clauses.filter((clause) => cue.test(clause));
  if (cued.length === 0) return false;
  const ways = requests.join('|').replaceAll(' ~ ', '(?: \\S{1,40}){0,6} ').replaceAll(' ~~ ', '(?: \\S{1,40}){0,14} ');
  const request = new RegExp(`(?<![\\w-])(?:${ways})(?![\\w-])${NAMES_A_THING}`);
  return cued.some((clause) => request.test(clause));
}

function agentFor({ agent, agentNames }: Intent, world: World): string {
  const installed = [world.root, world.home]
    .flatMap((folder) => world.list(join(folder, '.claude', 'agents')))
    .flatMap((file) => (/^[\w.-]+\.md$/.test(file) ? file.slice(0, -3) : []));
  return installed.includes(agent) ? agent : (installed.find((name) => agentNames.test(name)) ?? agent);
}

export function agentsFor(prompt: string, world: World): AgentSuggestion[] {
  const clauses = clausesOf(prompt);
  return INTENTS.filter((intent) => isAskedFor(intent, clauses))
    .slice(0, MOST_SUGGESTIONS)
    .map((intent) => ({ agent: agentFor(intent, world), reason: `The request is about ${intent.name}.` }));
}
