import { type Issue, issuesOf, type ListedIssue, rankOf, type Report } from '../core/result';

export const worstFirst = (report: Report): ListedIssue[] =>
  issuesOf(report).sort((a, b) => rankOf(b.severity) - rankOf(a.severity));

export const placeOf = ({ file, line }: Issue): string =>
  file === undefined ? '' : line === undefined ? file : `${file}:${line}`;

export const messageWithAdvice = ({ message, suggestion }: Issue): string => `${message} ${suggestion}`.trim();
