import { once } from '../../../../core/once';
import { isTestPath } from '../../../../core/paths';
import type { SourceFile } from '../../../../core/subjects';
import type { PossibleStub, Owner } from './possible-stub';
import { baseClassesIn, handedAroundIn, methodsByClassIn, moduleFunctionsIn, usedOnSelfIn } from './mentions';

const PROMISES_MORE =
  /\b(?:yet|later|soon|for now|todo|fixme|tbd|wip|implement (?:me|this)|to be (?:implemented|written))\b/i;
const FOR_SUBCLASSES =
  /sub-?class|overrid|overwrit|abstract|derived|child class|inherit|concrete|implement(?:or|er)s?\b|implementations? (?:must|should|may)|(?:must|should|needs? to) (?:be )?(?:implement|define|provide)|implemented (?:by|in)\b|base class|\binterface\b|\bmixin\b|\bprotocol\b|\bvirtual\b|self\.class|__class__|type\(self\)|constructor\.name/i;
const NOT_OFFERED =
  /\b(?:unsupported|not (?:be )?(?:supported|available|allowed|applicable|needed|used|possible)|(?:does|do)(?:n't| not) (?:support|have|apply)|cannot|can't|read-?only|immutable|deprecated|instead|only|never|by design|on purpose|intentional\w*|deliberate\w*|platform|windows|501)\b|implemented (?:for|on|with)\b/i;
const DOES_NOTHING =
  /\bno-?ops?\b|\bnothing\b|\bno (?:effect|action|need)|\bnot? (?:\w+ )?(?:needed|required|necessary)|\b(?:ignor|discard|suppress|silenc|disabl|swallow)\w*|\bhooks?\b|\bcallback\b|\bdefault\b|\bdummy\b|\bcalled (?:when|by|after|before|on|at|for|once|if|to)\b|compatib|\boptional\b|\bempty\b|\bnull\b|\bfallback\b|\bsentinel\b/i;

const ABSTRACT_OWNER =
  /^_*(?:Base|Abstract|I(?=[A-Z][a-z])|Unimplemented|Unsupported)|(?:Base|ABC|Abstract\w{0,200}|Mixin|Interface|Protocol)$/;
const DOUBLE =
  /^_*(?:[Ff]ake|[Mm]ock|[Ss]tub|[Dd]ummy|[Ss]py|[Nn]ull|[Nn]o-?[Oo]p|[Nn]op|Silent|Empty|Disabled|No(?=[A-Z]))|(?:Fake|Mock|Stub|[Dd]ummy|Spy|Double|[Nn]ull)$/;
const ABSTRACT_HEADER = /\babstract\b|\bABC(?:Meta)?\b|\bProtocol\b|\bInterface\b|^(?:pub )?trait |\binterface /;
/** The decorator supplies the behaviour, or declares that there is none. */
const DECLARING =
  /abstract|overload|dispatch|\.(?:group|callback|register|setter|deleter)\b|@group|hookspec|fixture|\bvirtual\b|\bskip|signal|deprecated|contextmanager|\.kernel|@script/i;
/** Names under which doing nothing is an ordinary implementation. */
const OPTIONAL_STEP =
  /^_{0,9}(?:__(?:\w{0,5}init\w*|a?enter|a?exit|del|set\w*|del\w+|get|call)__|no_?op\w*|nop|do_nothing|ignore\w*|dummy\w*|close|flush|reset|shutdown|(?:async_?)?(?:set_?up|tear_?down)\w*|clean_?up|dispose|finali[sz]e\w*|initiali[sz]e\w*|downgrade|reverse(?:_func|_code|_migration)?|log_message|ready|(?:on|before|after|pre|post|visit|depart|unknown)_\w+|\w+_hook)$/i;

const NOTE_OF_MORE =
  /\b(?:todo|fixme|tbd|wip|stub|placeholder|for now|(?:implement|fill|add|do|write)\w* (?:\w+ ){0,3}later|not (?:\w+ ){0,3}yet|implement (?:me|this)|to be (?:implemented|written))\b/i;

const admitsMore = ({ statement, notes }: PossibleStub): boolean =>
  PROMISES_MORE.test(statement) || NOTE_OF_MORE.test(notes);

const traitsOf = once(({ name, header, doc, text }: Owner) => ({
  base: /\((\w+)\)/.exec(header)?.[1],
  saysAbstract:
    ABSTRACT_HEADER.test(header) || ABSTRACT_OWNER.test(name) || FOR_SUBCLASSES.test(doc) || /^\W*base\b/i.test(doc),
  saysIdle: DOES_NOTHING.test(doc),
  raisesAbstract: text.includes('NotImplementedError'),
}));

/** No base class, or none that declares this method as far as the file shows: the method starts here. */
function isRootOfFamily(owner: Owner, method: string, file: SourceFile): boolean {
  if (!owner.hasBases) return true;
  return (
    methodsByClassIn(file)
      .get(traitsOf(owner).base ?? '')
      ?.has(method) === false
  );
}

function isAbstractOwner(owner: Owner, { name }: PossibleStub, file: SourceFile): boolean {
  const { saysAbstract, raisesAbstract } = traitsOf(owner);
  if (saysAbstract || (owner.name && baseClassesIn(file).has(owner.name))) return true;
  // A template method: a class calls what it leaves to others.
  return raisesAbstract && isRootOfFamily(owner, name, file) && usedOnSelfIn(owner).has(name);
}

function isTestDouble(stub: PossibleStub, { path }: SourceFile): boolean {
  const isTestItself = /^test(?:_|[A-Z])/.test(stub.name) && !stub.isLocal && !DOUBLE.test(stub.owner?.name ?? '');
  if (isTestItself && (/^test_?(?:\d+|pass|success|foo|bar)$/i.test(stub.name) || stub.notes !== ''))
    return !admitsMore(stub);
  if (isTestItself) return /skip|xfail|expected/i.test(`${stub.decorators} ${stub.owner?.name ?? ''}`);
  return (
    stub.inTestCode === true ||
    isTestPath(path) ||
    /mock|fake|dummy/i.test(path) ||
    DOUBLE.test(stub.owner?.name ?? stub.name)
  );
}

function isMeantEmpty(stub: PossibleStub, file: SourceFile): boolean {
  const { name, notes, doc, owner, isLocal } = stub;
  if (isLocal || notes !== '' || OPTIONAL_STEP.test(name) || DOES_NOTHING.test(doc)) return true;
  if (owner)
    return (
      traitsOf(owner).saysIdle ||
      (owner.name.startsWith('_') && owner.isAllEmpty === true) ||
      /(?:Listener|Observer|Visitor|Hooks?|Callbacks?|Plugin)$/.test(owner.name)
    );
  // A function that is handed around or looked into, and never called, is there for its identity.
  return handedAroundIn(file).has(name);
}

function isMeantToThrow(
  { statement, notes, doc, owner, isBranch, isLocal, name }: PossibleStub,
  file: SourceFile,
): boolean {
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
    !moduleFunctionsIn(owner).has(name)
  )
    return true;
  // Where this error is the language's way to say "abstract", a root class of nothing else is an interface.
  return (
    owner !== undefined &&
    isRootOfFamily(owner, name, file) &&
    /^(?:raise|fail)\W+NotImplementedError/.test(statement) &&
    owner.isAllEmpty === true
  );
}

/** Abstract methods, protocols, overloads, test doubles and documented no-ops are finished as they are. */
export function isIntended(stub: PossibleStub, file: SourceFile): boolean {
  const { kind, statement, notes, doc, owner, decorators, isBranch } = stub;
  if (kind === 'marker') return /^(?:Fake|Mock|Stub|Dummy)/.test(owner?.name ?? '');
  if (DECLARING.test(decorators) || /@abstract|@virtual/.test(doc) || isTestDouble(stub, file)) return true;
  const said = `${statement} ${notes}`;
  if (admitsMore(stub) && !FOR_SUBCLASSES.test(said))
    return (
      isBranch &&
      (!/implement|todo/i.test(statement) ||
        NOT_OFFERED.test(statement) ||
        /\$\{|%[sdrvq]|\{\w*\}|["'] ?\+/.test(statement))
    );
  if (FOR_SUBCLASSES.test(`${doc} ${notes}`.replace(/@Override|inheritdoc|@override/gi, ''))) return true;
  if (owner && isAbstractOwner(owner, stub, file)) return true;
  return kind === 'empty' ? isMeantEmpty(stub, file) : isMeantToThrow(stub, file);
}
