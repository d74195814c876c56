import { oneOf, type Pattern } from '../../parsers/phrases';
import { requestFor } from './request';

export interface Intent {
  name: string;
  /** Suggested unless the user has an agent of their own whose name fits `agentNames`. */
  agent: string;
  agentNames: RegExp;
  /** Matches a clause, in lower case, that asks for this work. */
  request: Pattern;
}

const EXAMINE = oneOf([
  'audit',
  'review',
  'check',
  'scan',
  'assess',
  'analy[sz]e',
  'inspect',
  'evaluate',
  'investigate',
  'look (?:for|at|into)',
  'find',
]);
const REPAIR = oneOf(['fix', 'patch', 'prevent', 'improve', 'address', 'mitigate', 'resolve', 'protect', 'debug']);
const PLAN = oneOf(['design', 'redesign', 'plan', 'propose', 'rethink', 'explain', 'describe', 'improve']);
const WRITE = oneOf(['write', 'add', 'create', 'generate', 'draft']);
const ATTACKS = oneOf([
  'vulnerabilit(?:y|ies)',
  '(?:sql|command|code|prompt) injections?',
  'injection attacks?',
  'xss',
  'csrf',
  'ssrf',
  'cross-site scripting',
  'path traversal',
  'privilege escalation',
  'owasp',
  '(?:leaked|exposed|hard-?coded) (?:secrets?|credentials|passwords?|api keys?)',
  'auth(?:entication)? bypass',
]);
const COSTS = oneOf([
  'performance',
  'latency',
  'throughput',
  '(?:memory|cpu) (?:usage|use|consumption)',
  '(?:load|response|start-?up|build|render|query) times?',
  'bundle size',
]);
const PACKAGES = oneOf([
  'dependenc(?:y|ies)(?! injection| arrays?)',
  'deps',
  'packages',
  'libraries',
  'crates',
  'gems',
  'lock ?file',
]);
const TESTS = oneOf([
  'tests',
  '(?:unit|integration|e2e|end-to-end|regression) test',
  'test (?:cases?|suite|coverage)',
  'a test (?:for|that|to)',
]);
const DOCS = oneOf([
  'documentation',
  'docs',
  'readme',
  'docstrings?',
  'jsdoc',
  'tsdoc',
  'api reference',
  '(?:user|migration|contributing|setup) guide',
]);
const FLAWS = oneOf(['holes?', 'flaws?', 'issues?', 'problems?', 'risks?', 'bugs?', 'implications']);
const VERY = oneOf(['so', 'too', 'very', 'really', 'much', 'extremely', 'painfully', 'quite']);
const OPTIONS = oneOf([
  'alternatives to',
  'best practices',
  'state of the art',
  String.raw`(?:best|recommended) (?:\w+ ){0,2}(?:library|framework|tool)`,
]);

export const INTENTS: Intent[] = [
  {
    name: 'security',
    agent: 'security-scanner',
    agentNames: /secur|vulnerab/,
    request: requestFor('security', [
      `(?:${EXAMINE}|${REPAIR}|any|is there|are there|there is|there's|we have|make sure|test|safe from|safe against) ~~ ${ATTACKS}`,
      `(?:${EXAMINE}|improve|tighten|strengthen) ~ (?<!social )security`,
      'security (?:audit|review|scan|assessment|analysis)',
      'pen-? ?test',
      'penetration test(?:ing)?',
      'threat[ -]model',
      `(?:${EXAMINE}|${REPAIR}|any|is there|are there|is this|is that|we have|make sure) ~~ security ${FLAWS}`,
      '^(?:is|are|how) ~ (?:(?:in)?secure|vulnerable|exploitable)',
      'vulnerable to',
      '^(?:harden|secure) (?:the|this|our|my)',
      'make ~ more secure',
      '(?:can|could) an attacker',
    ]),
  },
  {
    name: 'performance',
    agent: 'performance-analyzer',
    agentNames: /\bperf|profil|optimi[sz]/,
    request: requestFor('performance', [
      `(?:${EXAMINE}|${REPAIR}|optimi[sz]e|reduce|cut|lower|measure|tune|boost) ~ (?:${COSTS}|bottlenecks?|memory leaks?|n\\+1|slowdown|slowness)`,
      `(?:is|are|runs?|feels?|loads?|got|became|been|gets?|getting|running) (?:${VERY} )?(?:slow(?:er|ly)?|sluggish|laggy)`,
      '^why ~ slow(?:er|ly)?',
      'speed (?:\\w+ )?up',
      'make ~ faster',
      'takes? (?:too long|forever|ages)',
      '^(?:optimi[sz]e|profile|benchmark) (?:the|this|these|that|our|my|it)',
      'performance (?:regression|bottlenecks?|audit|analysis|problems?|issues?)',
      '(?:has|have|there.s|there is) a memory leak',
      '(?:is|are) leaking memory',
    ]),
  },
  {
    name: 'testing',
    agent: 'test-coverage-enforcer',
    agentNames: /\btest|coverage|\bqa\b|\btdd\b/,
    request: requestFor('testing', [
      `(?:${WRITE}|improve|extend|expand|need|needs|missing)(?: (?!run|pass|and|to|in|the\\b)[\\w-]+){0,3} ${TESTS}`,
      '(?:increase|improve|raise|measure|check|analy[sz]e|review) ~ (?:(?:test|code|branch|line|the|our) coverage)',
      '(?:increase|improve|raise) coverage',
      'cover ~ with tests',
      '^(?:what|which) ~ (?:untested|(?:not|isn.t|aren.t) (?:tested|covered by))',
      '(?:fix|debug|investigate|stabili[sz]e) ~ (?:flaky|failing|broken) (?:\\w+ )?tests?',
      '^how ~ (?:i|we) (?:unit[ -])?test',
    ]),
  },
  {
    name: 'dependencies',
    agent: 'dependency-auditor',
    agentNames: /dependenc|\bdeps\b/,
    request: requestFor('dependencies', [
      `(?:audit|review|check|scan|update|upgrade|bump|prune|dedupe|pin)(?: (?!to|in|and|that)[\\w'-]+){0,3} ${PACKAGES}`,
      `(?:outdated|unused|vulnerable|deprecated|unmaintained) (?:\\w+ )?${PACKAGES}`,
      `${PACKAGES} ~ (?:outdated|out of date|unused|vulnerable|deprecated|up to date)`,
      'dependency (?:audit|conflicts?|upgrades?|updates?)',
      '(?:npm|yarn|pnpm|pip|cargo)[ -]audit',
      '^(?:upgrade|bump) \\S+ (?:from \\S+ )?to (?:v(?:ersion )?\\d+|\\d+|the latest)',
    ]),
  },
  {
    name: 'architecture',
    agent: 'architecture-reviewer',
    agentNames: /architect|system-design/,
    request: requestFor('architecture', [
      `(?:${EXAMINE}|${PLAN}) ~ (?:(?<!cpu |processor )architecture|system design|(?:module|service) boundaries)`,
      '^(?:what|which) ~ architecture (?:should|would|for|of|fits|suits)',
      'architectur(?:e|al) (?:review|decision|trade-?offs?|options)',
      '^how ~ (?:i|we) (?:structure|architect|organi[sz]e) ~ (?:app|application|project|code|codebase|services?|modules?|system|repo|monorepo|backend|layer)',
      '^(?:design|architect|restructure|decouple) ~ (?:system|services?|modules?|codebase|backend|layers?|schema|api)',
      '(?:split|break) ~ (?:monolith|into microservices)',
    ]),
  },
  {
    name: 'documentation',
    agent: 'documentation-writer',
    agentNames: /\bdocs?\b|document|technical-writer/,
    request: requestFor('documentation', [
      `(?:${WRITE}|update|improve|rewrite|expand)(?: (?!to|in|from|and|link|per|according)[\\w-]+){0,3} ${DOCS}`,
      '^document (?:the|this|these|that|our|my|all|every|each|how|what|why)',
    ]),
  },
  {
    name: 'research',
    agent: 'researcher',
    agentNames: /research/,
    request: requestFor('research', [
      '^research (?!is|was|shows|says|has)\\w+',
      '(?:do|need|want) (?:some |a bit of )?research',
      'search (?:the web|online)',
      'look ~ up online',
      '^(?:compare|evaluate) ~ (?:libraries|frameworks|tools|options|approaches|alternatives|providers|vendors)',
      `^(?:what|which|find|look (?:for|up|into)) ~ ${OPTIONS}`,
      'pros and cons of',
    ]),
  },
  {
    name: 'verification',
    agent: 'verifier',
    agentNames: /verif|validator|fact-?check/,
    request: requestFor('verification', [
      '^(?:verify|double[ -]check|fact[ -]check|sanity[ -]check) (?:that|the|this|these|my|our|your|whether|if|it|all|everything)',
      '^(?:confirm|validate|prove) (?:that|whether)',
      '^(?:confirm|validate|check) ~ (?:(?:really|actually) works?|is correct|works as|meets the)',
      '^(?:does|did|is) ~ (?:really|actually) (?:work|fixed|correct|true)',
    ]),
  },
];
