import { largePattern } from '../large-pattern';
import { anyOf } from './stance';

/** `any` is "all checks", "everything" or CI. */
export type Topic = 'test' | 'build' | 'lint' | 'types' | 'any';

export interface Subject {
  topic: Topic;
  /** As it was written. */
  text: string;
  tool?: string;
}

const TOOLS: [Topic, string][] = [
  ['types', 'tsc mypy pyright vue-tsc'],
  [
    'lint',
    'eslint ruff clippy golangci-lint flake8 pylint rubocop biome oxlint shellcheck stylelint phpstan staticcheck ktlint detekt checkstyle swiftlint credo phpcs hadolint yamllint',
  ],
  ['test', 'pytest jest vitest mocha rspec phpunit playwright cypress unittest ctest'],
];
const AFTER =
  '(?:_(?:checks?(?!_out)|execution|step|run|job|stage|task|command|target|script|results?|status|output))?';
const TESTS =
  '(?:tests?|specs?)(?:_(?:suites?|cases?|files?|functions?|projects?|class(?:es)?|modules?|binary|targets?|matrix|battery|pack|set|harness))?';
const NOUNS: [Topic, string][] = [
  [
    'types',
    `type[-_]?check(?:s|er|ing)?${AFTER} types typings (?:type|typing|typescript|ts)(?=_(?:errors?|issues?|problems?)) typescript(?:_compil(?:er|ation)|_check)?(?!_build|_tests)`,
  ],
  ['lint', `lint(?:ers?|ing)?${AFTER} (?:go_)?vet static_(?:analysis|checks?) style_checks?`],
  [
    'build',
    `build${AFTER} cargo_check borrow_checker rustc javac compil(?:ation|er) compile(?=_(?:errors?|step|warnings?)|:) builds(?=_(?:are|pass|succeed))`,
  ],
  [
    'test',
    `test:\\w+ doc-?tests? regression_pack race_detector ${TESTS}${AFTER} suites? (?:tox|nox|junit|xunit|nunit|minitest|jasmine|nextest)(?:_(?:runs?|${TESTS}|suite))? e2es? (?<=^|unit_|integration_|and_)testing(?=_(?:passe[sd]|succeeded|show(?:s|ed)_no|found_no)) testing(?=:|_\\||_side|_front) (?<=\\d_)(?:examples|cases|assertions|scenarios) (?<=(?:all|every)_(?:\\w{3,8}_)?)(?:cases?|assertions?|scenarios?)(?=_(?:now_|still_)?pass)`,
  ],
  [
    'any',
    '(?<=^|(?:all|every|ci|quality|local|pre-commit)_(?:the_|\\w{1,6}_)?)checks?(?!_(?:out|that|if|whether|the|your|it)\\b) ci(?:_pipeline|_checks|_run)? quality_gates? (?:make|just|npm_run|gradlew?)_(?:check|verify) pre-(?:commit|push)(?:_hooks?)?(?!_checks?) (?<=^the_|,_the_|and_the_)checks(?=_(?:all_|now_|still_|are_)*(?:pass|green))',
  ],
];
const CODE_TOPICS: [Topic, RegExp][] = [
  ['types', /(?:^|[·:])(?:type-?check|check[:-]types|types)\b/],
  ['lint', /(?:^|[·:])(?:lint|vet)\b/],
  [
    'test',
    /(?:^|[·:/-])tests?(?:[·:]|$)|^nox\b|^(?:\.\/)?mvnw?·.*verify|^tox\b|nextest|^(?:\S*\/)?test_[\w.:]+$|[._](?:test|spec)\.\w+$|^\w{2,60}(?:tests?|spec)$(?<!latest|contest)|^test\w{3,80}$|::test/,
  ],
  [
    'build',
    /(?:^|[·:])(?:build|compile|assemble|package)(?:[·:]|$)|^cargo·check|^make(?:·all|·-j\d*)?$|^(?:\.\/)?mvnw?·.*install|^go·install/,
  ],
  [
    'any',
    /^(?!npm·ci)(?:npm|pnpm|yarn|bun|make|just|mise|task|gradle|\.\/gradlew)·(?:run·|clean·)?(?:check|ci|verify|validate)$/,
  ],
];

const TOOL_NAMES = anyOf(TOOLS.map(([, names]) => names).join(' '));
const TOOL = new RegExp(`(?<![\\w.-])${TOOL_NAMES}(?![\\w.-])`);
const SUBJECT = largePattern(
  `‹[^›]*›|(?<![\\w/.-])(?:(${TOOL_NAMES}(?: ${anyOf(`${TESTS} suite checks? run --\\w+ type[-_]?check`)})?)|${NOUNS.map(([, nouns]) => `(${anyOf(nouns)})`).join('|')})(?!\\w|-(?!(?:clean|green|wise)\\b)|\\.\\w)`,
  'g',
);
const FIRST_MARK = 0xe000;
const MOST_SUBJECTS = 250;

/** Matches the mark of any subject. */
export const MARK = '[\\ue000-\\ue0ff]';

function subjectOf(text: string, groups: unknown[]): Subject | undefined {
  const isCode = text.startsWith('‹');
  const tool = isCode || groups[0] ? TOOL.exec(text)?.[0] : undefined;
  if (tool && !text.includes('·format'))
    return { topic: TOOLS.find(([, names]) => names.split(' ').includes(tool))![0], text, tool };
  const topic = isCode
    ? CODE_TOPICS.find(([, pattern]) => pattern.test(text.slice(1, -1)))?.[0]
    : NOUNS.find((_, index) => groups[index + 1])?.[0];
  // Code that holds a whole sentence is a quotation.
  return topic && !/·(?:pass|fail|succe)/.test(text) ? { topic, text } : undefined;
}

export interface Marked {
  /** The statement, with one character for each mention of a check, and `‹›` for other code. */
  text: string;
  subjectsIn(part: string): Subject[];
}

export function markSubjects(words: string): Marked {
  const subjects: Subject[] = [];
  const text = words.replace(SUBJECT.for(words), (match: string, ...groups: unknown[]) => {
    const subject = subjects.length < MOST_SUBJECTS ? subjectOf(match, groups) : undefined;
    if (!subject) return match.startsWith('‹') ? '‹›' : match;
    return String.fromCharCode(FIRST_MARK + subjects.push(subject) - 1);
  });
  return { text, subjectsIn: (part) => [...part].flatMap((mark) => subjects[mark.charCodeAt(0) - FIRST_MARK] ?? []) };
}
