/** Alternatives, written with spaces around each `|` for the reader. */
export const any = (words: string): string => `(?:${words.replace(/\s+\| /g, '|')})`;
export const whole = (pattern: string): RegExp => new RegExp(`^${pattern}$`);
export const hasWord = (pattern: string): RegExp => new RegExp(`\\b${pattern}\\b`);

/** Parts of a source file. */
export const CODE =
  any(`code(?:base)? | implementations? | impls? | logic | functions? | funcs? | fns? | methods? | class(?:es)? | file
  | module | script | program | components? | imports? | exports? | includes | routes? | handlers? | endpoints? | tests? | specs?
  | cases | hooks | helpers? | getters? | setters? | accessors | constructors? | definitions? | declarations? | markup | jsx | html
  | css | styles? | stylesheet | template | boilerplate | middlewares? | reducers? | resolvers? | controllers? | validations?
  | migrations? | document | docs | readme | sections? | selectors | structs? | interfaces? | enums? | traits? | utilities | utils
  | stuff | body | setup | \\w{0,3}views? | models? | listeners? | callbacks? | branches | statements | assertions | workflow | pipeline
  | steps | jobs | services? | rules | config(?:uration)?s? | schema | queries | handling | form | page | layout | cells? | variants
  | arms | overloads | actions | mutations | effects | targets | stages | examples | macros | procedures | fixtures | decorators | blocks | registrations`);

/** These name data at run time as often as they name source. */
export const DATA =
  any(`fields? | propert(?:y|ies) | props | options | settings | entries | items | columns | members | attributes
  | contents? | lines | inputs | types | constants | variables | dependencies | tables | keys | commands | links | buttons | elements`);

export const LEFT_OVER =
  any(`rest(?: of)? | remainder(?: of)? | remaining | existing | others? | previous | original | prior | earlier
  | unchanged | your current | everything(?: else| above| below)?`);

export const DETERMINER = '(?:(?:all|of|the|your|my|our|this|these|those|any|\\d+) ){0,3}';

/** Verbs and joining words. They make a comment a statement about behaviour, where a placeholder only names things. */
export const CLAUSE_WORD =
  any(`is | are | was | were | be | isn't | aren't | if | when\\w* | unless | so | because | which | we | it | they | will | would
  | must | should | can(?:not|'t)? | may | might | has | have | do(?:es)?(?:n't)? | not | never | since | while | until | only | but | into | returns?
  | means | by | gets? | leaves | keeps | passe?[sd]? | makes? | ensures? | uses | needs? | falls? | runs | sees? | takes? | then | after | on | across
  | between | during | through | regardless | even | otherwise | whether | why | how | checks? that | verif(?:y|ies) | asserts?`);

/** One word of a noun phrase. */
export const WORD = `(?!(?:${CLAUSE_WORD}|that|to|with|as|leave|keep)\\b)[\\w.$'/<>-]+,?`;
