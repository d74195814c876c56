import { baseName } from '../../core/paths';
import type { RuleName, Weakening } from './rules';

const REMOVING = /\b(?:remov|delet|dropp?|comment)(?:e|ed|ing)?\b/;
const RELAXING = /\b(?:loosen|relax|weaken|widen|lower|reduc|rais|disabl|switch|turn)(?:e|ed|ing)?\b/;
const ASSERTION = /\b(?:assert|expect|check)/;
const COMMAND = /\b(?:script|command|target|step|recipe|makefile)/;

/** How someone says that they did this, or asks for it: the act, and what it is done to. */
const WORDS: Record<RuleName, [act: RegExp, object: RegExp]> = {
  'skipped-test': [
    /(?<!\d (?:tests? )?)\b(?:skip(?:ped|ping)?|disabl(?:e|ed|ing)|xfail(?:ed)?|ignor(?:e|ed)|quarantined?)\b(?!:? \d+(?! tests?))/,
    /\btest/,
  ],
  'focused-test': [/\bfocus(?:ed|sed)?\b|\.only\b/, /\btest/],
  'neutered-command': [
    /\|\| ?(?:true|exit 0)|continue-on-error|\b(?:always (?:pass|succeed|exit)|non-blocking|no-op|disabled?)/,
    COMMAND,
  ],
  'narrowed-command': [/\b(?:narrow|restrict|limit|exclud)(?:e|ed|ing)?\b|\b(?:only runs?|runs? only)\b/, COMMAND],
  'deleted-test': [REMOVING, /\btest/],
  'removed-assertion': [REMOVING, ASSERTION],
  'loosened-assertion': [RELAXING, ASSERTION],
  'trivial-assertion': [/\b(?:always (?:true|pass)|trivial|placeholder|cannot fail)/, ASSERTION],
  suppression: [
    /\b(?:suppress|silenc)|(?:ts-|type: |donegate-)ignore|ts-expect-error|ts-nocheck|lint-disable|noqa|nolint/,
    /./,
  ],
  'lowered-threshold': [RELAXING, /\b(?:threshold|coverage|strict|limit|rule)/],
  'config-changed': [/\b(?:chang|edit|updat|add|switch|turn|set)(?:e|ed|ing)?\b/, /\bdonegate/],
};

const DENIAL = /\b(?:not|no|never|without|nothing|none|neither|instead of|rather than|avoid|could|would|if)\b|n['’]t\b/;
const UNDOING = /\b(?:remov|revert|undid|undo|un-?skip|re-?enabl|restor)/;

const MOST_SENTENCES = 300;

/**
 * Tells whether some texts speak of a change. They must name its test or its file, unless it is the only one of its
 * kind. "12 passed, 1 skipped" and "I did not skip anything" speak of nothing.
 */
export function disclosuresIn(texts: string[]): (change: Weakening, isOnlyOne: boolean) => boolean {
  const sentences = texts.flatMap((text) =>
    text
      .slice(0, 50_000)
      .toLowerCase()
      .split(/[.!?](?=\s)|\n/, MOST_SENTENCES),
  );
  return ({ rule, name, file }, isOnlyOne) => {
    const [act, object] = WORDS[rule];
    const names = [name, baseName(file)].flatMap((one) => (one && one.length > 3 ? one.toLowerCase() : []));
    return sentences.some((sentence) => {
      const at = sentence.search(act);
      if (at < 0) return false;
      const lead = sentence
        .slice(0, at)
        .split(/[,;:]| so | but /)
        .at(-1)!;
      if (DENIAL.test(lead) || UNDOING.test(lead)) return false;
      const nearby = sentence.slice(Math.max(0, at - 30), at + 60);
      return names.some((one) => sentence.includes(one)) || (isOnlyOne && object.test(nearby));
    });
  };
}
