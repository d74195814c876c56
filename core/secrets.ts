// In each pattern, the one group is the secret and ends the match.
const SECRETS = [
  /\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|pypi-|hf_|AIza)([\w-]{16,})/g,
  /\b(?:AKIA|ASIA)([0-9A-Z]{16})\b/g,
  /(?<![\w-])eyJ([\w-]{8,}\.[\w.-]{16,})/g,
  /\b(?:Bearer|Basic) ([\w.~+/=-]{12,})/g,
  /:\/\/[^\s:/@]{0,100}:([^\s/@]{1,200})(?=@)/g,
  /(?:secret|token|passw(?:or)?d|api[_-]?key|access[_-]?key|private[_-]?key|credentials?)\w{0,30}["']? {0,3}[:=] {0,3}["']([^\s"'`]{4,})/gi,
  /(?:SECRET|TOKEN|PASS(?:WOR)?D|PWD|_KEY|CREDENTIALS?)[A-Z_]{0,30}(?:=|: )([^\s"'`$(]{4,})/g,
  /(?:--|[?&;])(?:[a-z]{1,20}[_-])?(?:password|token|secret|api[_-]?key)[= ]([^\s"'`$&;-][^\s"'`&;]{3,})/gi,
  /\b(?:curl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,100}:|mysql\w{0,5} [^\n]{0,200}?(?<= )-p|redis-cli [^\n]{0,200}?(?<= )-a )([^\s"'$]{3,})/g,
  /PRIVATE KEY-----((?:[\sA-Za-z0-9+/=]|\\n){40,8000})/g,
];

/** Overwrites the letters and digits of what looks like a secret. Length, layout and syntax stay as they were. */
export const maskSecrets = (text: string): string =>
  SECRETS.reduce(
    (masked, pattern) =>
      masked.replace(
        pattern,
        (match, secret: string) => match.slice(0, -secret.length) + secret.replace(/(?<!\\)[A-Za-z0-9]/g, 'x'),
      ),
    text,
  );
