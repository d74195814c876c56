/** How a program words its results. Each pattern is tried on one line, with its indent and any prefix removed. */
export interface Wording {
  /** A summary that says so, whatever the exit status. */
  failed?: RegExp[];
  /** One failure among the details. A test may print such a line and pass, so a true exit status of 0 overrules it. */
  failing?: RegExp[];
  /** A group, where there is one, is the number of tests that passed. */
  passed?: RegExp[];
  empty?: RegExp[];
}
