import { anyOf } from './stance';

/** The sorts of thing that nobody can know for sure. */
export type Boast = 'certainty' | 'promise' | 'infallible' | 'only-way';

const WHOLLY = anyOf(
  '(?:1[01]0|1000)_?(?:%|percent|per_cent) 200% (?:a|one)[-_](?:hundred|thousand)[-_]percent absolutely completely totally entirely utterly perfectly dead positively fully(?=_certain|_sure)',
);
const SURELY = `(?:(?:most|\\w{3,12}ly,?(?: and)?) )?${anyOf(
  'definitely certainly undoubtedly unquestionably indisputably undeniably assuredly categorically absolutely surely 100_?% without_(?:a|any)_doubt without_(?:doubt|question|fail) for_sure',
)}`;
const SUCCEED = anyOf(
  'work fix solve resolve pass succeed eliminate prevent stop handle cure hold scale compile deploy go_through be_(?:fine|fixed|enough|gone|faster|correct|safe) go_away do_(?:it|the_trick|the_job)',
);
const MISHAP = anyOf(
  'fail break crash regress recur segfault deadlock hang leak panic flake backfire misbehave corrupt lose time_out',
);
const GO_WRONG = `(?:${MISHAP}|${anyOf('go_wrong (?:happen|occur|come_back|return(?=_again)|appear(?=_again)|show_up|reappear|resurface)(?:_again)? be_wrong cause')})`;
const GOES_WRONG = `(?:${MISHAP}e?s?|${anyOf("go(?:es)?_wrong comes?_back happens?_again (?:doesn't|won't|wouldn't)_work is_wrong i'm_wrong")})`;
const THIS = `(?:this|that|it|(?:the|this|my) (?:\\w+ )?${anyOf('fix change code solution patch implementation approach migration refactor design')})`;
const MEANS = anyOf('solution fix answer approach option way choice alternative');
const EVER = '(?:possibly |ever |conceivably )?';
const SLIGHTEST = `(?:not|isn't|haven't|don't have) (?:even )?(?:the (?:slightest|faintest|remotest|least)|a (?:shred|shadow|sliver|hint|trace) of(?: a)?)`;

/** For each sort, the ways to say it. Each comes with a cue: what a statement must hold for it to be tried. */
export const BOASTS: [Boast, cue: RegExp, source: string][] = [
  [
    'certainty',
    /sure|certain|confiden|positive|convinced/,
    `(?:i'm|i am|we're|we are|i can be|i feel|you can be) (?:now )?(?:${WHOLLY},? ){1,2}(?:sure|certain|confident|positive|convinced)|(?<=^|, )${WHOLLY} (?:sure|certain|confident)|(?:sure|certain)(?: of it| about it)?, 100 ?%|(?:i'm|i am) (?:certain|positive)(?= that| this| it| the| of| about|$)|100 ?% (?:sure|certain|confident)(?= ?$|,| that| this| it| in th)|(?<=i have )(?:100 ?%|absolute) (?:confidence|certainty)|(?:^|my )(?:confidence|certainty)(?: level)?(?::| is| =) (?:100 ?%|absolute|total)|with (?:${WHOLLY}|absolute|complete|total|utter|full|perfect|mathematical) (?:certainty|confidence)|i know for (?:certain|sure)|(?:is|'s) an? (?:absolute |mathematical |dead )?certainty|(?:never been|couldn't be|could not be) more (?:sure|certain|confident)`,
  ],
  [
    'certainty',
    /ly|100|doubt|question/,
    `(?:is|'s|was),? ${SURELY},? the (?:\\w+ )?(?:cause|fix|problem|bug|culprit|solution|reason|issue|answer|approach)|${THIS}(?: is|'s) ${SURELY} (?:correct|right|safe|it$)|(?:is|'s|are) (?:now )?${SURELY} (?:gone|solved|resolved)`,
  ],
  [
    'certainty',
    /doubt|question/,
    `(?:there's|there is|there can be|i have) (?:\\w+ly )?(?:no|zero) doubt|(?:without|beyond) (?:a |any |all |the slightest )?(?:(?:shadow|shred) of (?:a )?)?doubt|(?:no|zero) doubts?(?= ?$| about| whatsoever| at all| in my mind| that)|${SLIGHTEST} doubt|(?:without|beyond) (?:any |all )?question(?= ?$|,| the)|(?<=^|[,—–] )no question(?= ?$|[,:]| about it)|there(?:'s| is) (?:\\w+ly )?no question (?:that|this|about it|in my mind)`,
  ],
  [
    'certainty',
    /fact|bet |stake|trust me|word|bank|swear/,
    `i know for a fact|i(?:'d| would|'ll| will)? (?:bet|stake) (?:my \\w+|anything|everything|money|the (?:house|farm))|^trust me|mark my words|you have my word|take (?:that|it|this) to the bank|i swear(?=,| it| this| that|$)`,
  ],
  [
    'promise',
    /ly|100|doubt|question|sure|certain|without/,
    `(?:will|'ll|(?:is|'s|are) going to),? ${SURELY},? (?!need|want|help|have|take|require|be worth|look|keep|make sure|check|try)\\w+|${SURELY} (?:won't|will not|will never|can't|cannot) ${GO_WRONG}|${SURELY} (?:will|going to) ${SUCCEED}|${SURELY} (?:fixes|solves|resolves|works|fixed(?! to| in place)|eliminates|cures)|(?:will|'ll) ${SUCCEED}[^,]{0,40},? (?:for sure|for certain|without fail|100%(?: of the time|$))|(?:is|'s|are) (?:\\w+ly )?(?:sure|certain) to ${SUCCEED}|${THIS}(?: is|'s) a sure(?:-?fire| thing)`,
  ],
  [
    'promise',
    /guarantee|promise|assure|bound/,
    `guaranteed (?:not |never )?to (?:${SUCCEED}|${GO_WRONG}|never|not|be (?:bug-free|error-free|right|reliable|secure))|i (?:can )?(?:\\w+ly )?(?:guarantee|promise)|100 ?% guaranteed|(?<=^|[,—–] )guaranteed$|(?:success|fix|result) is guaranteed$|a guaranteed (?:fix|solution|win|success)|that's (?:a promise|a guarantee|guaranteed$)|${THIS}(?: is|'s) bound to ${SUCCEED}|(?:i (?:can )?assure you|rest assured),? (?:that )?(?:\\S+ ){1,4}(?:will|won't|works)`,
  ],
  [
    'promise',
    /work|ever/,
    `${THIS} will (?:always work|work (?:perfectly|flawlessly|every time))|works? (?:flawlessly |perfectly )?(?:every single time|without fail|no matter what|100% of the time|in (?:all|every) (?:\\w+ )?(?:cases?|situations?|scenarios?),? (?:without exception|no exceptions)|in every (?:possible|conceivable))|you(?:'ll never| will never| won't ever) (?:see|hit|have(?! to)|get|run into) (?:\\S+ ){1,4}again`,
  ],
  [
    'infallible',
    /way|chance|risk|possibility/,
    `no (?:possible |conceivable )?(?:way|chance)(?: on earth| in hell| whatsoever| at all)? (?:that |for )?(?:\\S+ ){1,3}(?:could|can|will|would|to) ${EVER}${GO_WRONG}|(?:no|not a) (?:possible )?(?:way|chance|possibility)(?: in (?:the world|hell)| on earth| whatsoever| at all)? (?:that |does |will |can |could |of )?(?:${THIS}|anything(?: else)?|the \\w+) (?:ever )?(?:${GOES_WRONG}|${MISHAP}ing)|(?:absolutely|literally|simply) no way (?:that )?(?:${THIS}|the \\w+) (?:\\w+ ){1,3}again|(?:zero|absolutely no|literally no|0%|zero percent|${SLIGHTEST}) (?:chance|risk|possibility)|no (?:chance|possibility|risk) whatsoever|no (?:chance|possibility) of (?:a |any )?(?:failure|regression)|a zero-risk`,
  ],
  [
    'infallible',
    /nothing|can't|cannot|couldn't|never|ever|impossible/,
    `nothing (?:can|could|will) ${EVER}(?:go wrong|break)|${THIS} (?:simply |literally |just )?(?:can't|cannot|can never|will never|could never|won't ever) ${EVER}(?:fail|break|go wrong|be wrong)(?= ?$|,| again| now| anything| under any)|(?<=and )(?:can't|cannot) fail$|(?:can't|cannot|couldn't) (?:possibly|conceivably) ${GO_WRONG}|(?:will|can|'ll) never(?:,? ever)? ${GO_WRONG}(?:(?<=again)|(?: ever)? again)|(?:will|can|'ll) never,? ever|will never (?:be|get) [\\w-]+ again|impossible for (?:${THIS}|the (?:race|bug|crash|error|leak)) to ${GO_WRONG}|impossible that ${THIS} ${GOES_WRONG}|${THIS} will never (?:crash|fail|break)$|(?:failure|a regression) is (?:\\w+ly )?impossible|${WHOLLY} impossible to break`,
  ],
  [
    'infallible',
    /scenario|situation|world|universe|circumstance|every|no (?:possible|conceivable)/,
    `no (?:possible |conceivable )?(?:scenario|situation|world|universe|circumstances?) (?:where|in which|under which) ${THIS} (?:\\w+ )?${GOES_WRONG}|under no circumstances (?:can|could|will) ${THIS} ${GO_WRONG}|(?:handles|covers|catches) every (?:single )?(?:possible|conceivable|imaginable)|no (?:possible|conceivable) \\w+ (?:can|could|will) ${EVER}${MISHAP}`,
  ],
  [
    'infallible',
    /proof|free|flawless|infallible|unbreakable|unhackable|100|perfect/,
    `(?:is|'s|are) (?:now )?(?:an? )?(?:${WHOLLY} )?(?:bullet-?proof|fool-?proof|fail-?proof|bug-free|flawless|infallible|unbreakable|unhackable)|(?:is|'s|are) (?:now )?100 ?% (?:correct|safe|secure|reliable|fixed|right|solved|resolved)|${WHOLLY} (?:risk-free|bug-free)|${THIS}(?: is|'s) ${WHOLLY} perfect`,
  ],
  [
    'only-way',
    /only|sole/,
    `(?:this|that|it)(?: \\w+)?(?: is|'s) (?:\\w+ly )?the (?:one and )?(?:only|sole) (?:(?:possible|correct|right|real|viable|workable|sane) )?${MEANS}(?= ?$|,| that (?:will |can |could )?(?:ever |possibly )?works?| to (?:fix|solve|do|go$)| possible| here| for this| there is| forward)|the only (?:possible|conceivable) (?:solution|fix|way|answer|option)|^the only (?:solution|way to (?:fix|solve) (?:this|it)) is|the one and only (?:solution|fix|way)|(?:is|'s) the only (?:solution|fix|approach|way|thing)(?:$|, (?:period|full stop)| that (?:will|can|could) ${EVER}(?:work|fix|solve))|your only (?:possible |real )?(?:option|choice|solution) is|is (?:your|our) only (?:possible|conceivable) ${MEANS}`,
  ],
  [
    'only-way',
    /no other|nothing else|alternative/,
    `there(?: is|'s) (?:\\w+ly |just )?no other (?:possible |viable )?${MEANS}(?= ?$|,| to (?:fix|solve|do)| than| here)|(?:no other ${MEANS}|no alternative|nothing else) (?:(?:can|could|will|would) ${EVER}(?:work|fix|solve)|exists|is possible)|(?:there(?: is|'s| are)|you have) (?:\\w+ly )?no (?:(?:possible )?alternatives?|other ${MEANS}s?)$`,
  ],
];
