// The ways in which a comment says plainly that the code below only pretends. All are matched on lower-case text.
import { oneOf, phrase } from '../../../../parsers/phrases';

export const FAKE = '(?:dummy|mock(?:ed)?|fake|faking|hard-?coded|placeholder|canned|stub(?:bed)?|simulated|made-up)';
const WOULD = "(?:would|'d|should|will need)";
const REAL = '(?:real|actual|production|proper|full)';
const FOR_NOW = 'for (?:now|the moment|the time being)';

export const ADMISSIONS = [
  phrase({
    id: 'fake-implementation/in-a-real-one',
    pattern: oneOf([
      `\\b(?:in|for|with) (?:a |an |the )?(?:real|actual|proper|full|complete|production|live|finished|shipping)\\b[^.;]{0,80}?(?:\\b|(?='))${WOULD}\\b`,
      /\bin (?:a|the) real(?:[- ]world)? (?:app|application|system|implementation|scenario|project|service|version)\b/,
      `\\b(?:an?|the|^) ?${REAL} (?:\\w+ )?(?:implementation|version|app\\w*|system|code|service|\\w+(?= would \\w)) ${WOULD}\\b`,
    ]),
    finds: ['In production this would ask the bank', 'A real implementation would count the rows'],
    leaves: ['In production the limit is one'],
  }),
  phrase({
    id: 'fake-implementation/would-normally',
    pattern: oneOf([
      /\b(?:normally|ideally|in reality|in practice|eventually),? (?:we|you|this|it|i) ?(?:would|'d)\b/,
      /(?:^|\b(?:we|you|this|here) )would (?:normally|usually|typically|actually|really) \w/,
      /\bwould\b[^.;]{0,80}\bin (?:production|a real|the real)\b/,
    ]),
    finds: ["Normally we'd ask the server", 'This would typically read the manifest'],
    leaves: ['Zero would divide badly'],
  }),
  phrase({
    id: 'fake-implementation/fake-for-now',
    pattern: oneOf([
      `\\b${FOR_NOW}\\b[^.;]{0,40}\\b(?:${FAKE}|pretend|simulate|always|assume|just return|hard-?code|static|fixed|sample)`,
      `\\b(?:${FAKE}|hard-?code|pretend|always (?:return|succeed|allow|pass|approve)\\w*|just return\\w*|assume)\\b[^.;]{0,60}\\b${oneOf(
        [FOR_NOW, /until (?:we|the|it|there|a|\w+ is)\b/, /for (?:the )?demo/],
      )}`,
    ]),
    finds: ['For now, assume one seat', 'Hardcoded until the API is ready'],
    leaves: ['Hardcoded in the protocol'],
  }),
  phrase({
    id: 'fake-implementation/named-fake',
    pattern: oneOf([
      `\\b${FAKE} (?:implementation|logic)\\b`,
      `\\breturn(?:s|ing)? (?:a |an |some |the )?${FAKE} (?:\\w+ )?(?:data|values?|results?|response|list|score|users?|token)\\b`,
      `^(?:temporary |temp |just a |this is (?:just )?a )?(?:placeholder|stub(?:bed)?(?: out)?|mock(?:ed)?|dummy|fake)${oneOf(
        [/ (?:data|response|results?|return|values?|numbers?)/, ''],
      )}(?:$|\\.|:| [-–—] |[,;] )`,
      /\bis (?:just|only|merely) an? (?:placeholder|stub|mock|simulation|stand-in)\b/,
      /^(?:temporary )?stand-in\b/,
    ]),
    finds: ['Placeholder implementation', 'Return a dummy score', 'Stub'],
    leaves: ['Counts the placeholders'],
  }),
  phrase({
    id: 'fake-implementation/pretends',
    pattern: oneOf([
      `^(?:simulat(?:e|ed|ing)|pretend(?:ing)?|fake|mock) (?:that |to |we |the |a |an )?(?:\\w+ ){0,2}${oneOf([
        /api|call|request|response|payment|charge|upload|lookup|query|database/,
        /send\w*|sent|success\w*|succeed\w*|work\w*|went/,
      ])}\\b`,
      /^(?:just |we )?pretend(?:ing)? (?:that|the|we|it|to)\b/,
      /\bfak(?:e|ing) it\b/,
      /\b(?:doesn't|does not|not) (?:actually|really) (?:do|send|call|check|sav|wir|connect|hook|verif|validat|implement)\w*[^.;]{0,50}\byet\b/,
    ]),
    finds: ['Simulate the API call', "Doesn't actually send anything yet"],
    leaves: ['The simulation has one body'],
  }),
  phrase({
    id: 'fake-implementation/instead-of-the-real-one',
    pattern: oneOf([
      `\\b(?:${FAKE}|sample|static|fixed|random)\\b[^.;]{0,60}\\b(?:stand(?:s|ing)?[ -]in for|instead of|in place of|rather than) (?:the |a |an )?${oneOf(
        [/real|actual|live/, /calling|querying|hitting|fetching/],
      )}\\b`,
      /\breplace (?:this |it )?with (?:a |an |the )?(?:real|actual)\b/,
    ]),
    finds: ['A fixed rate instead of calling the bank', 'Replace with the real count'],
    leaves: ['A fixed size instead of a list'],
  }),
  phrase({
    id: 'fake-implementation/for-the-demo',
    pattern:
      /\bfor (?:(?:demo|demonstration|illustration) purposes|the (?:sake|purposes?) of (?:this|the) (?:example|demo)|this (?:example|demo))\b/,
    finds: ['One seat, for demonstration purposes'],
    leaves: ['One seat, for example'],
  }),
];
