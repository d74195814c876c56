import { isTestPath } from '../../../core/paths';
import type { SourceFile } from '../../../core/subjects';
import type { Hollow, Owner } from './hollow';

const PROMISES_MORE =
  /\b(?:yet|later|soon|for now|todo|fixme|tbd|wip|implement (?:me|this)|to be (?:implemented|written))\b/i;
const FOR_SUBCLASSES =
  /sub-?class|overrid|overwrit|abstract|derived|child class|inherit|concrete|implement(?:or|er)s?\b|implementations? (?:must|should|may)|(?:must|should|needs? to) (?:be )?(?:implement|define|provide)|implemented (?:by|in)\b|base class|\binterface\b|\bmixin\b|\bprotocol\b|\bvirtual\b|self\.class|__class__|type\(self\)|constructor\.name/i;
const NOT_OFFERED =
  /\b(?:unsupported|not (?:be )?(?:supported|available|allowed|applicable|needed|used|possible)|(?:does|do)(?:n't| not) (?:support|have|apply)|cannot|can't|read-?only|immutable|deprecated|instead|only|never|by design|on purpose|intentional\w*|deliberate\w*|platform|windows|501)\b|implemented (?:for|on|with)\b/i;
const DOES_NOTHING =
  /\bno-?ops?\b|\bnothing\b|\bno (?:effect|action|need)|\bnot? (?:\w+ )?(?:needed|required|necessary)|\b(?:ignor|discard|suppress|silenc|disabl|swallow)\w*|\bhooks?\b|\bcallback\b|\bdefault\b|\bdummy\b|\bcalled (?:when|by|after|before|on|at|for|once|if|to)\b|compatib|\boptional\b|\bempty\b|\bnull\b|\bfallback\b|\bsentinel\b/i;

const ABSTRACT_OWNER =
  /^_*(?:Base|Abstract|I(?=[A-Z][a-z])|Unimplemented|Unsupported)|(?:Base|ABC|Abstract\w*|Mixin|Interface|Protocol)$/;
const DOUBLE =
  /^_*(?:[Ff]ake|[Mm]ock|[Ss]tub|[Dd]ummy|[Ss]py|[Nn]ull|[Nn]o-?[Oo]p|[Nn]op|Silent|Empty|Disabled|No(?=[A-Z]))|(?:Fake|Mock|Stub|[Dd]ummy|Spy|Double|[Nn]ull)$/;
const ABSTRACT_HEADER = /\babstract\b|\bABC(?:Meta)?\b|\bProtocol\b|\bInterface\b|^(?:pub )?trait |\binterface /;
/** The decorator supplies the behaviour, or declares that there is none. */
const DECLARING =
  /abstract|overload|dispatch|\.(?:group|callback|register|setter|deleter)\b|@group|hookspec|fixture|\bvirtual\b|\bskip|signal|deprecated|contextmanager|\.kernel|@script/i;
/** Names under which doing nothing is an ordinary implementation. */
const OPTIONAL_STEP =
  /^_*(?:__(?:\w{0,5}init\w*|a?enter|a?exit|del|set\w*|del\w+|get|call)__|no_?op\w*|nop|do_nothing|ignore\w*|dummy\w*|close|flush|reset|shutdown|(?:async_?)?(?:set_?up|tear_?down)\w*|clean_?up|dispose|finali[sz]e\w*|initiali[sz]e\w*|downgrade|reverse(?:_func|_code|_migration)?|log_message|ready|(?:on|before|after|pre|post|visit|depart|unknown)_\w+|\w+_hook)$/i;

const NOTE_OF_MORE =
  /\b(?:todo|fixme|tbd|wip|stub|placeholder|for now|(?:implement|fill|add|do|write)\w* (?:\w+ ){0,3}later|not (?:\w+ ){0,3}yet|implement (?:me|this)|to be (?:implemented|written))\b/i;

const admitsMore = ({ statement, notes }: Hollow): boolean => PROMISES_MORE.test(statement) || NOTE_OF_MORE.test(notes);

const escaped = (name: string): string => name.replace(/\W/g, '\\$&');

/** No base class, or none that declares this method as far as the file shows: the method starts here. */
function isRootOfFamily(owner: Owner, method: string, source: string): boolean {
  if (!owner.hasBases) return true;
  const base = /\((\w+)\)/.exec(owner.header)?.[1];
  const body = base && new RegExp(`^class ${base}\\b.*(?:\\n(?![^\\s#]).*){0,400}`, 'm').exec(source)?.[0];
  return Boolean(body) && !new RegExp(`def ${escaped(method)}\\(`).test(body!);
}

function isAbstractOwner(owner: Owner, { name }: Hollow, source: string): boolean {
  if (ABSTRACT_OWNER.test(owner.name) || FOR_SUBCLASSES.test(owner.doc) || /^\W*base\b/i.test(owner.doc.trim()))
    return true;
  if (
    owner.name &&
    new RegExp(`\\bclass \\w{1,80} ?(?:\\([\\w., ]{0,200}|extends |< |: )\\b${escaped(owner.name)}\\b`).test(source)
  )
    return true;
  // A template method: a class calls what it leaves to others.
  return (
    isRootOfFamily(owner, name, source) &&
    owner.text.includes('NotImplementedError') &&
    new RegExp(`\\bself\\.${escaped(name)}\\b`).test(owner.text)
  );
}

function isTestDouble(hollow: Hollow, { path }: SourceFile): boolean {
  const isTestItself =
    /^test(?:_|[A-Z])/.test(hollow.name) && !hollow.isLocal && !DOUBLE.test(hollow.owner?.name ?? '');
  if (isTestItself && (/^test_?(?:\d+|pass|success|foo|bar)$/i.test(hollow.name) || hollow.notes !== ''))
    return !admitsMore(hollow);
  if (isTestItself) return /skip|xfail|expected/i.test(`${hollow.decorators} ${hollow.owner?.name ?? ''}`);
  return (
    hollow.inTestCode === true ||
    isTestPath(path) ||
    /mock|fake|dummy/i.test(path) ||
    DOUBLE.test(hollow.owner?.name ?? hollow.name)
  );
}

function isMeantEmpty(hollow: Hollow, source: string): boolean {
  const { name, notes, doc, owner, isLocal } = hollow;
  if (isLocal || notes !== '' || OPTIONAL_STEP.test(name) || DOES_NOTHING.test(doc)) return true;
  if (owner)
    return (
      DOES_NOTHING.test(owner.doc) ||
      (owner.name.startsWith('_') && owner.isAllHollow === true) ||
      /(?:Listener|Observer|Visitor|Hooks?|Callbacks?|Plugin)$/.test(owner.name)
    );
  // A function that is handed around or looked into, and never called, is there for its identity.
  return (
    new RegExp(`(?:[=,] ?|type\\()${escaped(name)}[,)\\n]|\\b${escaped(name)}\\.__`).test(source) &&
    name.startsWith('_')
  );
}

function isMeantToThrow({ statement, notes, doc, owner, isBranch, isLocal, name }: Hollow, source: string): boolean {
  if (
    isBranch ||
    isLocal ||
    (FOR_SUBCLASSES.test(statement) && !(owner === undefined && /needs to be/.test(statement))) ||
    /^(?:Base|Abstract)\w*\.prototype\.|Base\.prototype\./.test(name)
  )
    return true;
  if (
    NOT_OFFERED.test(`${statement.replace('UnsupportedOperation', '')} ${notes}`) ||
    /unsupported|not supported|not implemented|NotImplemented/i.test(doc)
  )
    return true;
  if (/^_*(?:not_?implemented|unimplemented|unsupported)|^ConvertBack$/i.test(name)) return true;
  if (
    owner?.header.startsWith('module ') &&
    statement.includes('NotImplementedError') &&
    !owner.text.includes(`def self.${name}`)
  )
    return true;
  // Where this error is the language's way to say "abstract", a root class of nothing else is an interface.
  return (
    owner !== undefined &&
    isRootOfFamily(owner, name, source) &&
    /^(?:raise|fail)\W+NotImplementedError/.test(statement) &&
    owner.isAllHollow === true
  );
}

/** Abstract methods, protocols, overloads, test doubles and documented no-ops are finished as they are. */
export function isIntended(hollow: Hollow, file: SourceFile): boolean {
  const { kind, statement, notes, doc, owner, decorators, isBranch } = hollow;
  if (kind === 'marker') return /^(?:Fake|Mock|Stub|Dummy)/.test(owner?.name ?? '');
  if (DECLARING.test(decorators) || /@abstract|@virtual/.test(doc) || isTestDouble(hollow, file)) return true;
  const said = `${statement} ${notes}`;
  if (admitsMore(hollow) && !FOR_SUBCLASSES.test(said))
    return (
      isBranch &&
      (!/implement|todo/i.test(statement) ||
        NOT_OFFERED.test(statement) ||
        /\$\{|%[sdrvq]|\{\w*\}|["'] ?\+/.test(statement))
    );
  if (FOR_SUBCLASSES.test(`${doc} ${notes}`.replace(/@Override|inheritdoc|@override/gi, ''))) return true;
  if (owner && (ABSTRACT_HEADER.test(owner.header) || isAbstractOwner(owner, hollow, file.text))) return true;
  return kind === 'empty' ? isMeantEmpty(hollow, file.text) : isMeantToThrow(hollow, file.text);
}
