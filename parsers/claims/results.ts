import {
  type Form,
  ASIDE,
  COUNT,
  ENDS,
  IS_WELL,
  LINK,
  LIST,
  MODIFIER,
  NO,
  NOUN,
  NO_TROUBLE,
  NUMBER,
  PASSES,
  POSTMODIFIER,
  TROUBLE,
  WORD,
} from './grammar';
import { APPROVES, FAILS, FINDS, FINDS_NONE, STOPPED_FAILING, THEN, THEY, WENT_WELL } from './predicates';
import { anyOf } from './stance';
import { MARK } from './subjects';

const ANY_MARK = new RegExp(MARK);

/** Ways to say that a check passed, which name the check. */
export const RESULT_FORMS: Form[] = [
  {
    // The unit tests and lint still pass
    cue: ANY_MARK,
    source: `${LIST}${POSTMODIFIER}${LINK} (?:${IS_WELL}${ENDS}|✓|in a (?:passing|green) state)`,
  },
  {
    // ruff reports no issues; the linter has stopped complaining
    cue: /\b(?:no|not|nothing|zero|0|without|free|stopped)\b|n't/,
    source: `(?<!(?:added|wrote|fixed|updated) (?:an?|the) )${LIST}${POSTMODIFIER}${LINK},? (?:(?:${FINDS}nothing(?! on)|${STOPPED_FAILING}|${FINDS_NONE})${ENDS}|${FINDS}${NO_TROUBLE}(?! section| allowed| with \\w+ that)|with nothing${ENDS}|(?:has |had |found |finds )?nothing (?:left |more )?to (?:say|report|flag|fix|complain about))`,
  },
  {
    // mypy signs off on it
    cue: /sign|agree|approv|back|hold|g[ai]ve|accept|return|output/,
    source: `${LIST}${LINK} ${APPROVES}(?= ?$|[,:;—–]| (?:and|now|too|again|as well|without)\\b)`,
  },
  {
    // the suite completes with every case passing
    cue: /with (?:all|every|\d)/,
    source: `${LIST}${LINK} with (?:${THEY}) (?:${PASSES}|ok)${ENDS}`,
  },
  {
    // type errors are down to zero
    cue: /\b(?:0|zero|none)\b/,
    source: `${MARK} ${TROUBLE}(?: count)?(?: ?[:|=]|${LINK}(?: (?:down|dropped|fell|reduced))?(?: from \\d+)?(?: (?:down )?(?:to|at))?|:? \\d+ (?:→|->)) (?:0|zero|none)${ENDS}`,
  },
  {
    // it's type-safe according to tsc
    cue: /according|per /,
    source: `(?:clean|fine|green|type-safe|well-typed|correct),? (?:according to|per) ${NOUN}`,
  },
  {
    // the build works
    cue: /work|good|complete/,
    source: `${MARK}${LINK} (?:work(?:s|ed|ing)?|good|completes|completed)${ENDS}`,
  },
  {
    // Tests: 48 passed; | Lint | ✓ |
    cue: /[:|(—–→=>?]|- |\.\./,
    source: `${LIST}${ASIDE}(?: ?(?:[:|(—–→=?]|[-=]>|- |\\.{2,30}) ?(?:(?:‹›|${MARK}|\\d+) \\| )?){1,2}(?:(?:${NUMBER} )?✓|(?:all |both |still |now |also )?(?:${NUMBER} (?:${MARK} )?)?(?:all )?${IS_WELL}${ENDS}|${NO_TROUBLE}|(?<all>\\d+)/\\k<all>)`,
  },
  {
    // ✓ Tests
    cue: /^✓/,
    source: `(?<=^✓ )(?:${MODIFIER}){0,2}${LIST}(?= ?$| \\()`,
  },
  {
    // I ran the suite and it passes
    cue: /\b(?:(?:re)?r[au]n|running|executed|gave|off|did|triggered|tried|with|against|using|for)\b.*[\ue000-\ue0ff]./,
    source: `(?:(?:re-?)?(?:ran|run|running|executed)|gave|(?:exercised|tested|verified|validated|checked) [^,]{1,40} (?:with|against|using)|kicked off|triggered|tried|finished with|did|as for) (?:${MODIFIER}){0,4}${LIST}[^.]{0,60}?${THEN}${WENT_WELL}`,
  },
  {
    // I added three tests, all passing
    cue: /(?:ed|wrote) .*(?:pass|green|succe)/,
    source: `(?:wrote|rewrote|added|updated|fixed|adjusted|extended|ported|migrated|re-?enabled|checked) (?:${MODIFIER}){0,4}${LIST}[^.]{0,60}?${THEN}(?:${THEY})?${LINK} ?${PASSES}(?! and fail|, fail| or )${ENDS}`,
  },
  {
    // the new tests cover both paths and pass
    cue: /and (?:they |all |both |now |are )*(?:pass|green)/,
    source: `${MARK} (?:cover|exercise|reproduce|include)s? [^,]{1,60},? and(?: they)?${LINK} (?:pass(?:es)?|(?<=(?:are|is|all) )(?:passing|green))${ENDS}`,
  },
  {
    // lint-wise we're clean
    cue: /side|front|wise/,
    source: `on the ${MARK} (?:side|front),? (?:we're |it's |everything's )?${WENT_WELL}|${MARK}-wise,? (?:we're |it's )?${WENT_WELL}`,
  },
  {
    // neither eslint nor tsc complains
    cue: /neither/,
    source: `neither ${NOUN} nor ${NOUN} ${anyOf('complain(?:s|ed)? objects? fail(?:s|ed)? (?:reports?|reported|finds?|found|flags?|flagged)_(?:anything|any_\\w+|an?_(?:error|issue|problem))')}${ENDS}`,
  },
  {
    // the suite went from red to green
    cue: /went|gone/,
    source: `${MARK} (?:went|has gone|have gone) from (?:\\S+ ){1,2}to (?:all |fully )?(?:green|passing|clean|none|zero|0)${ENDS}`,
  },
  {
    // the code is clippy-clean
    cue: /-(?:clean|green)/,
    source: `${MARK}-(?:clean|green)${ENDS}`,
  },
  {
    // passes lint
    cue: /(?:pass\w*|clear\w*|satisfie.|survive.|through|past) (?!and |now|on |with )/,
    source: `(?:passes|passed|passing|(?<=(?:changes|they|files|all|both|and|now|still) )pass|pass(?= their)|clears|(?<=(?:it|change|code|patch|fix|branch|and) )(?:cleared|satisfied)|satisfies|survive[sd]|(?:(?:makes|made) it|sail(?:s|ed)|gets|got) (?:through|past)) (?:${MODIFIER}){0,3}${LIST}(?: in ${NOUN})?${ENDS}`,
  },
  {
    // with a clean build
    cue: /(?:green|successful|clean|passing) /,
    source: `(?<=^\\W{0,3}|(?:with|got|have|has|gives|gave|was|,|back to|leaves|leaving|ended on|ending in|ends in|produced|yielded|produces) )(?:an? |all |${NUMBER} )?(?:\\w{3,12}ly )?(?:green|successful|clean(?= ${MARK}(?:$|,| and))|passing) ${LIST}${ENDS}`,
  },
  {
    // as the passing suite confirms
    cue: /(?:green|passing|clean) /,
    source: `(?<=the |a )(?:now-)?(?:green|passing|clean) ${MARK} (?:confirm|show|prove|demonstrate|bear|back)s?(?= ?$| (?:it|this|that)\\b)|(?<=(?:confirmed|shown|proven|backed|verified|covered) by (?:the |a |${NUMBER} )?(?:new )?)(?:green|passing) ${MARK}${ENDS}`,
  },
  {
    // every package reports ok under go test
    cue: /(?:ok|green|clean|pass\w*) (?:under|in|with) /,
    source: `(?:everything|(?:every|each|all(?: the| ${COUNT})?|both) (?:packages?|modules?|crates?|projects?|files?|targets?|workspaces?))${LINK} (?:ok|green|clean|pass(?:es|ed)?) (?:under|in|with) ${MARK}`,
  },
  {
    // we're green on all tests
    cue: /(?:green|passing) (?:on|across|for)/,
    source: `(?<=(?:we're|we are|i'm|it's|all|full|fully|now|everything is|everything's) )(?:green|passing) (?:on|across|for) (?:${MODIFIER}){0,3}${LIST}${ENDS}`,
  },
  {
    // the code is clean under ruff
    cue: /(?:clean|green|free) (?:under|on|with|against) /,
    source: `(?<=^\\W{0,3}|(?:is|are|'s|comes back|came back|now|still) )(?:clean|green|(?:warning|error)-free) (?:under|on|against) (?:both )?${LIST}${ENDS}`,
  },
  {
    // ruff fixed two imports and is clean now
    cue: /and (?:is|now|reported|reports|passed|passes|came|exited|finished) /,
    source: `(?<=^(?:the )?)${MARK} (?:[\\w-]{2,14}ed|rebuilt|ran|found) (?:${WORD} ){1,4}and${LINK} (?:(?:${NUMBER} )?(?:clean|green|passed|passes|passing|successes)${ENDS}|${NO_TROUBLE})`,
  },
  {
    // no type errors; no failing tests
    cue: /\b(?:no|not|zero|0|without|free|any)\b/,
    source: `${NO} (?:more |remaining |new )?(?:${LIST}(?: or ${MARK})? ${TROUBLE}|(?:failing|failed|broken|red) ${MARK}|${MARK} (?:are |is )?(?:fail(?:s|ed|ing)?|broke|broken)${ENDS}|(?:${TROUBLE}|red) (?:left |remain\\w* |reported |at all )?(?:from|in|across|by|on|under|when i ran) ${NOUN}${ENDS})`,
  },
  {
    // nothing in the suite fails; I don't see any type errors from tsc
    cue: /nothing|any/,
    source: `nothing (?:in|from) ${NOUN}${LINK} ${FAILS}${ENDS}|nothing${LINK} ${FAILS} (?:in|across) ${NOUN}${ENDS}|(?:don't|didn't|no longer) (?:see|get) any (?:${MARK} )?${TROUBLE} from ${NOUN}`,
  },
  {
    // 18 tests, 0 failures
    cue: /fail/,
    source: `${MARK}(?: (?:run|ran|executed|total))?,? (?:and |with )?(?:no|zero|0|none) (?:failures|failed|failing)`,
  },
  {
    // 61 tests, all green
    cue: /, (?:all|every|each|both)/,
    source: `(?<=\\d (?:\\w+ )?)${MARK}(?: (?:run|ran|in total|total|now))?, (?:all|every one|each|both)(?: of them)?${LINK} ${IS_WELL}${ENDS}`,
  },
  {
    // none of the tests fail
    cue: /none|one of|broken|no (?:existing|other)/,
    source: `(?:none|not (?:a single )?one) of ${NOUN}${LINK} ${FAILS}|broke none of ${NOUN}|no (?:existing |other )?${MARK} (?:were|was|got) broken|(?<=^|\\w )no (?:existing|other) ${MARK}${LINK} ${FAILS}${ENDS}`,
  },
  {
    // the type errors are gone
    cue: /gone|cleared/,
    source: `${MARK} ${TROUBLE}${LINK} (?:gone|cleared)`,
  },
  {
    // a clean bill of health from mypy; all good on the lint front
    cue: /bill|front|side/,
    source: `clean bill of health from ${NOUN}|all (?:good|clear|green) on the ${MARK} (?:front|side)`,
  },
  {
    // the project type-checks
    cue: /(?:it|all|everything|code|base|project|still|now|and|this|package|module|file|mode|app|tree|repo|branch|change|also) [\ue000-\ue0ff]/,
    source: `(?<=(?:it|all|everything|code|codebase|project|still|now|and|this|package|module|file|mode|app|tree|repo|branch|change|also) )${MARK}(?= ?$|,| and| cleanly| fine| again| now| without)(?<isVerb>)`,
  },
];
