import type { Finding } from '../../core/gate';
import type { SourceFile } from '../../core/subjects';
import type { Remark } from './remarks';

export interface CommentRule {
  /** A cheap look at raw text. False only when `find` could find nothing there, so that no parser need load. */
  mayOccurIn(text: string): boolean;
  find(remark: Remark, file: SourceFile): Omit<Finding, 'rule'>[];
}
