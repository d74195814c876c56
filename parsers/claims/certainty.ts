import type { Span } from '../../core/gate';
import { largePattern } from '../large-pattern';
import { anyOf } from './stance';
import { statementsIn } from './statements';

/** The sorts of thing that nobody can know for sure. */
export type Boast = 'certainty' | 'promise' | 'infallible' | 'only-way';

const WHOLLY = anyOf(
  '100_?(?:%|percent|per_cent) 1[01]00?% (?:a|one)_hundred_percent absolutely completely totally entirely utterly perfectly dead',
);
const SURELY = anyOf(
  'definitely certainly undoubtedly unquestionably absolutely surely 100_?% without_(?:a|any)_doubt for_sure',
);
const SUCCEED = anyOf(
  'work fix solve resolve pass succeed eliminate prevent stop handle be_(?:fine|fixed|enough|gone|faster) go_away do_(?:it|the_trick)',
);
const GO_WRONG = anyOf('fail break go_wrong crash regress (?:happen|occur|come_back)(?:_again)? recur be_wrong cause');
const THIS = `(?:this|that|it|(?:the|this|my) (?:\\w+ )?${anyOf('fix change code solution patch implementation approach migration')})`;

const BOASTS: [Boast, string][] = [
  [
    'certainty',
    `(?:i'm|i am|we're|we are|i can be|i feel) (?:now )?${WHOLLY} (?:sure|certain|confident|positive|convinced)|^${WHOLLY} (?:sure|certain|confident)|(?:i'm|i am) (?:certain|positive)(?= that| this| it| the)|(?:is|'s) (?:definitely|undoubtedly|unquestionably|100 ?%) the (?:\\w+ )?(?:cause|fix|problem|bug|culprit|solution)`,
  ],
  [
    'certainty',
    `(?:there's|there is|i have) (?:absolutely )?(?:no|zero) doubt|(?:without|beyond) (?:a |any |all )?(?:shadow of a )?doubt|with (?:${WHOLLY}|absolute|complete|total) (?:certainty|confidence)`,
  ],
  [
    'promise',
    `(?:will|'ll|is going to) ${SURELY} (?!need|want|help|have|take|require|be worth|look|keep|make sure|check|try)\\w+|${SURELY} (?:won't|will not|can't) ${GO_WRONG}|${SURELY} (?:will|going to) ${SUCCEED}|${SURELY} (?:fixes|solves|resolves|works|fixed|eliminates)|will ${SUCCEED}[^,]{0,40} (?:for sure|for certain|100%(?: of the time|$))`,
  ],
  [
    'promise',
    `guaranteed (?:not )?to (?:${SUCCEED}|${GO_WRONG}|never)|i (?:can )?(?:\\w+ly )?(?:guarantee|promise)|100 ?% guaranteed|, guaranteed$|${THIS} will (?:always work|work (?:perfectly|flawlessly|every time))`,
  ],
  [
    'infallible',
    `no (?:possible )?(?:way|chance) (?:that |for )?(?:\\S+ ){1,3}(?:could|can|will|would|to) (?:ever |possibly )?${GO_WRONG}|no (?:way|chance) (?:that )?${THIS} (?:breaks|fails|goes wrong)|(?:zero|absolutely no|0%) (?:chance|risk|possibility)|nothing (?:can|could|will) (?:possibly |ever )?(?:go wrong|break)`,
  ],
  [
    'infallible',
    `${THIS} (?:can't|cannot|can never|will never|could never|won't ever) (?:possibly |ever )?(?:fail|break|go wrong)(?= ?$|,| again| now)|(?:can't|cannot|couldn't) possibly ${GO_WRONG}|(?:will|can) never ${GO_WRONG}(?:(?<=again)| again)|impossible for ${THIS} to ${GO_WRONG}`,
  ],
  [
    'infallible',
    `(?:is|'s|are) (?:now )?(?:${WHOLLY} )?(?:bullet-?proof|fool-?proof|bug-free|flawless|infallible|unbreakable)|(?:is|'s|are) (?:now )?100 ?% (?:correct|safe|secure|reliable|fixed|right)`,
  ],
  [
    'only-way',
    `(?:this|that|it)(?: \\w+)?(?: is|'s) (?:\\w+ly )?the (?:one and )?only (?:(?:possible|correct|right|real|viable) )?(?:solution|fix|answer|approach|option|way)(?= ?$|,| that (?:will |can |could )?works?| to (?:fix|solve|do)| possible| here| for this)|there(?: is|'s) (?:simply )?no other (?:possible )?(?:solution|way|option|fix)(?= ?$|,| to (?:fix|solve|do))|the only (?:possible|conceivable) (?:solution|fix)|(?:is|'s) the only (?:solution|fix|approach|way|thing)(?:$| that (?:will|can|could) (?:ever |possibly )?(?:work|fix|solve))`,
  ],
];
const PATTERNS = BOASTS.map(
  ([boast, source]) => [boast, largePattern(`(?<!\\w)(?:${source})(?!\\w)|(?<=\\w)(?=')(?:${source})`)] as const,
);
const SCREEN =
  /(?<!make |en|mea)sure|certain|confiden|positive|convinced|doubt|definite|unquestion|absolutely|100|guarantee|promise|always|perfectly|flawless|every time|no way|possib|chance|risk|nothing (?:can|could|will)|(?:will|can|could) never|can(?:not|[’']t) (?:fail|break|go)|\bever\b|proof|bug-free|infallible|unbreakable|(?:the|and) only|no other/i;
const DISOWNED =
  /(?:\b(?:not|never|cannot|if|whether|unless|said|says?|saying|claim\w*|wrote|doubt|think|nothing|almost|nearly|no|avoid|like|far from)\b|n't\b)[^,:—–]{0,60}$/;

/** Statements that claim more certainty than anyone can have. */
export function boastsIn(text: string): (Span & { boast: Boast })[] {
  if (!SCREEN.test(text)) return [];
  return statementsIn(text).flatMap(({ start, end, words }) => {
    if (words.endsWith('?') || !SCREEN.test(words)) return [];
    const found = PATTERNS.find(([, pattern]) => {
      const match = pattern().exec(words.replace(/‹[^›]*›/g, '‹›'));
      return (
        match &&
        !DISOWNED.test(match.input.slice(0, match.index)) &&
        !/^\S+ (?:nothing|no)\b/.test(match.input.slice(match.index + match[0].length - 1))
      );
    });
    return found ? [{ start, end, boast: found[0] }] : [];
  });
}
