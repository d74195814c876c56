import { wordSet } from '../phrases';

export interface Punctuation {
  leadingEllipsis: boolean;
  trailingEllipsis: boolean;
  brackets: boolean;
}

/** Parts of a source file. */
export const CODE =
  wordSet(`code codebase implementation+ impl+ logic function+ func+ fn+ method+ class classes file module
  script program component+ import+ export+ includes route+ handler+ endpoint+ test+ spec+ cases hooks helper+ getter+ setter+
  accessors constructor+ definition+ declaration+ markup jsx html css style+ stylesheet template boilerplate middleware+
  reducer+ resolver+ controller+ validation+ migration+ document docs readme section+ selectors struct+ interface+ enum+
  trait+ utilities utils stuff body setup view+ subview+ model+ listener+ callback+ branches statements assertions workflow
  pipeline steps jobs service+ rules config+ configuration+ schema queries handling form page layout cell+ variants arms
  overloads actions mutations effects targets stages examples macros procedures fixtures decorators blocks registrations`);

/** These name data at run time as often as they name source. */
export const DATA = wordSet(`field+ property properties props options settings entries items columns members attributes
  content+ lines inputs types constants variables dependencies tables keys commands links buttons elements`);

export const LEFT_OVER = wordSet(
  'rest remainder remaining existing other+ previous original prior earlier unchanged everything',
);

/** Verbs and joining words. They make a comment a statement about behaviour, where a placeholder only names things. */
export const CLAUSE_WORDS =
  wordSet(`is are was were be isn't aren't if when whenever unless so because which we we're we'll we've
  it it's they they're will would must should can cannot can't may might has have do does don't doesn't not never since while until
  only but into return+ means by get+ leaves keeps pass passes passed make+ ensure+ uses need+ fall+ runs see+ take+ then after
  on across between during through regardless even otherwise whether why how verify verifies assert+`);
