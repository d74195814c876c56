import { defineGate } from '../core/gate';
import { baseName } from '../core/paths';
import type { AgentSuggestion } from '../core/result';
import type { FileSubject } from '../core/subjects';
import { languageOf } from '../parsers/languages';

interface Specialist {
  agent: string;
  /** Matches a whole word of the path. */
  word?: RegExp;
  fileName?: RegExp;
  /** How to say what such a file is. */
  because: string;
  /** A sign holds its cue, which is plain words and so far quicker to look for. */
  content?: { cue: RegExp; sign: RegExp; because: string }[];
}

const SPECIALISTS: Specialist[] = [
  {
    agent: 'security-scanner',
    word: /^(?:o?auth[nz2]?|authenticat\w+|authori[sz]\w+|login|passwords?|passwd|tokens?|secrets?|credentials?|jwt|crypto|security|configs?|configuration|settings)$/,
    because: 'handles credentials or configuration',
    content: [
      {
        cue: /crypt|hashlib| hmac|createH|Cipher|argon2/,
        sign: /["'](?:node:)?crypto(?:\/\w+)?["']|\b(?:import|from) (?:hashlib|hmac|cryptography|javax\.crypto)\b|\bcreate(?:Hash|Hmac|Cipheriv)\(|\bcrypto\.subtle\b|\b(?:bcrypt|argon2)[."']/,
        because: 'uses cryptography',
      },
      {
        cue: /jwt|jsonwebtoken/,
        sign: /\bjsonwebtoken\b|\bjwt\.(?:sign|verify|encode|decode|Parse|New)|\bimport jwt\b/,
        because: 'handles JSON web tokens',
      },
      {
        cue: /SELECT|INSERT|UPDATE|DELETE/,
        sign: /["'`]\s{0,20}(?:SELECT\s[^;"'`]{1,200}?\sFROM|INSERT INTO|UPDATE [\w.]{1,80} SET|DELETE FROM)\s/,
        because: 'builds raw SQL',
      },
    ],
  },
  { agent: 'test-coverage-enforcer', word: /^(?:tests?|specs?)$/, because: 'is a test' },
  {
    agent: 'dependency-auditor',
    fileName:
      /^(?:package\.json|requirements[\w.-]*\.(?:txt|in)|pyproject\.toml|setup\.(?:py|cfg)|Pipfile|environment\.ya?ml|Cargo\.toml|go\.mod|Gemfile|pom\.xml|build\.gradle(?:\.kts)?|libs\.versions\.toml|composer\.json|Package\.swift|Podfile|pubspec\.yaml|mix\.exs|deno\.jsonc?|Directory\.Packages\.props|.*\.(?:csproj|gemspec))$/,
    because: 'declares dependencies',
  },
  {
    agent: 'performance-analyzer',
    word: /^(?:perf|performance|caches?|cached|caching|benchmarks?)$/,
    because: 'bears on performance',
  },
];

/** `src/OAuthToken_store.ts` has the words src, o, auth, token, store and ts. */
const wordsOf = (path: string): string[] =>
  (path.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());

function reasonFor(
  { word, fileName, because, content = [] }: Specialist,
  file: FileSubject,
  words: string[],
  isCode: boolean,
): string | undefined {
  if (fileName?.test(baseName(file.path)) || (word && words.some((part) => word.test(part)))) return because;
  if (!isCode) return undefined;
  return content.find(({ cue, sign }) => cue.test(file.text) && sign.test(file.text) && !sign.test(file.before ?? ''))
    ?.because;
}

function* suggestionsFor(file: FileSubject): Generator<AgentSuggestion> {
  const language = languageOf(file);
  if (language === 'markdown') return;
  // Of a file outside the project, the folders above it say nothing.
  const words = wordsOf(file.path.startsWith('/') ? baseName(file.path) : file.path.replace(/^\.claude\/.*/, ''));
  for (const specialist of SPECIALISTS) {
    const because = reasonFor(specialist, file, words, language !== undefined && language !== 'json');
    if (because) yield { agent: specialist.agent, reason: `${file.path} ${because}.` };
  }
}

export const contextDetector = defineGate({
  name: 'context-detector',
  summary: 'Suggests a specialist agent for a file, by the words of its path and by its content.',
  inspects: ['file'],
  judgesPathAlone: true,
  rules: {},
  check: suggestionsFor,
});
