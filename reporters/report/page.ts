// The report as one HTML file. It has no script and makes no request, and its policy forbids both.
import type { Consequence, Replay } from '../../core/replay';
import type {
  ChangedFile,
  CheckSummary,
  OpenItem,
  SessionReport,
  TimelineEvent,
  TurnSummary,
  WeighedClaim,
} from '../../core/session-report';
import { plural, shorten, squeeze } from '../../core/text';
import { replaySummary } from '../replay';
import { baseName } from '../../core/paths';
import { placeOf } from '../wording';
import { Markup, markup } from './markup';
import { STYLE } from './style';
import { aboutOf, clockOf, countsOf, ENDINGS, NO_EVIDENCE, OPEN_LABELS, RESULTS, sinceOf } from './words';

type Tone = 'good' | 'bad' | 'wary' | 'quiet';

/** A longer list is folded, which also spares the browser its layout. */
const MOST_UNFOLDED = 12;
const CONSEQUENCES: Consequence[] = ['denied', 'asked', 'held', 'advised'];
const TONES: Record<string, Tone> = {
  ...Object.fromEntries(['passed', 'supported', 'clean', 'approved'].map((word) => [word, 'good'])),
  ...Object.fromEntries(['failed', 'open', 'denied', 'held', 'finding', 'lost-work'].map((word) => [word, 'bad'])),
  ...Object.fromEntries(['note', 'told', 'checkpoint'].map((word) => [word, 'quiet'])),
};

const label = (key: string, text = key, tone = TONES[key] ?? 'wary'): Markup =>
  markup`<span class="label ${tone}">${text}</span>`;

/** Our own messages put commands between backticks, and a command to copy on a line of its own. */
const prose = (text: string): Markup[] =>
  text.split('\n').map((line) => {
    if (line.startsWith('donegate ')) return markup`<pre>${line}</pre>`;
    const parts = line.split(/`([^`]+)`/).map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part));
    return markup`<p>${parts}</p>`;
  });

function folded(rows: Markup[], noun: string): Markup {
  const rest = rows.slice(MOST_UNFOLDED);
  const more = markup`<details><summary>${plural(rest.length, `more ${noun}`)}</summary><ul>${rest}</ul></details>`;
  return markup`<ul>${rows.slice(0, MOST_UNFOLDED)}</ul>${rest.length > 0 && more}`;
}

const openItem = ({ kind, id, place, message, action }: OpenItem): Markup => markup`<li class="card">
<p>${label(kind, OPEN_LABELS[kind])} ${place && markup`<code>${place}</code>`} <span class="quiet">${id}</span></p>
${prose(message)}${prose(`→ ${action}`)}</li>`;

const checkRun = (check: CheckSummary, more?: string): Markup => markup`
<p>${label(check.result, RESULTS[check.result])} <code>${check.command}</code></p>
<p class="quiet">${[check.output, sinceOf(check), more].filter(Boolean).join(' · ')}</p>`;

const claimItem = ({ turn, claim, verdict, because, evidence }: WeighedClaim): Markup => markup`<li class="card pair">
<div><p>${label(verdict, verdict, because ? 'bad' : undefined)} <span class="quiet">turn ${turn}</span></p><p>“${claim}”</p></div>
<div>${evidence.length > 0 ? evidence.map((check) => checkRun(check)) : prose(because ?? NO_EVIDENCE)}</div></li>`;

const fileRow = ({ path, change }: ChangedFile): Markup =>
  markup`<li class="row"><code>${path}</code> <span class="quiet">${change}</span></li>`;

function eventRow({ time, kind, text, issues }: TimelineEvent): Markup {
  const found = issues.map((issue) =>
    prose([placeOf(issue), issue.message, `[${issue.id}]`].filter(Boolean).join(' ')),
  );
  return markup`<li class="row"><p><time class="quiet">${clockOf(time)}</time> ${label(kind)} ${text}</p>${found}</li>`;
}

function turnItem({ turn, time, prompt, reply, ending, events }: TurnSummary): Markup {
  const heading = markup`<time class="quiet">${clockOf(time)}</time> ${label(ending, ENDINGS[ending])}
Turn ${turn}: ${shorten(squeeze(prompt), 70)} <span class="quiet">${countsOf(events)}</span>`;
  return markup`<li><details class="card"><summary>${heading}</summary>
${prompt !== '' && markup`<p class="quiet">Prompt</p><pre>${prompt}</pre>`}${folded(events.map(eventRow), 'event')}
${reply && markup`<p class="quiet">Reply</p><pre>${reply}</pre>`}</details></li>`;
}

function sections({ open, claims, files, checks, timeline }: SessionReport, level: 2 | 3): Markup {
  const section = (title: string, rows: Markup[], body: Markup, whenEmpty: string): Markup =>
    markup`<section><h${level} class="part">${title}</h${level}>
${rows.length > 0 ? body : markup`<p class="quiet">${whenEmpty}</p>`}</section>`;
  const list = (title: string, rows: Markup[], noun: string, whenEmpty: string): Markup =>
    section(title, rows, folded(rows, noun), whenEmpty);
  const boxed = (title: string, rows: Markup[], noun: string, whenEmpty: string): Markup =>
    section(title, rows, markup`<div class="card">${folded(rows, noun)}</div>`, whenEmpty);
  const checkRows = checks.map((check) => markup`<li class="row">${checkRun(check, plural(check.runs, 'run'))}</li>`);
  const turns = timeline.map(turnItem);
  return markup`${list('Still open', open.map(openItem), 'item', 'Nothing.')}
${list('Claims and their evidence', claims.map(claimItem), 'claim', 'The last replies claim no result.')}
<div class="pair">${boxed('Files changed', files.map(fileRow), 'file', 'None.')}
${boxed('Checks that ran', checkRows, 'check', 'None.')}</div>
${section('Timeline (UTC)', turns, markup`<ol>${turns}</ol>`, 'No turn is on record.')}`;
}

const page = (title: string, headline: string, isBad: boolean, about: string, body: Markup): string =>
  markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,"><title>${title}</title><style>${new Markup(STYLE)}</style></head>
<body><main><header class="verdict ${isBad ? 'bad' : 'good'}"><p class="quiet">${title}</p><h1>${headline}</h1>
<p class="quiet">${about}</p></header>${body}</main></body></html>
`.source;

export const formatReportPage = (report: SessionReport): string =>
  page(
    `donegate report · ${baseName(report.project)}`,
    report.verdict,
    report.needsUser,
    aboutOf(report),
    sections(report, 2),
  );

function countsByRule({ findings }: Replay): Markup {
  const byRule = new Map<string, Consequence[]>();
  for (const { issue, consequence } of findings) byRule.set(issue.id, [...(byRule.get(issue.id) ?? []), consequence]);
  const rows = [...byRule]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([id, all]) => {
      const cells = CONSEQUENCES.map((wanted) => markup`<td>${all.filter((one) => one === wanted).length}</td>`);
      return markup`<tr><th scope="row">${id}</th>${cells}</tr>`;
    });
  if (rows.length === 0) return markup`<p class="quiet">No rule fired.</p>`;
  const head = ['Rule', ...CONSEQUENCES].map((name) => markup`<th scope="col">${name}</th>`);
  return markup`<div class="card"><table><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

export function formatReplayPage(replay: Replay, reports: readonly SessionReport[]): string {
  const stoppedIn = ({ timeline }: SessionReport): TimelineEvent[] => timeline.flatMap(({ events }) => events);
  const sessions = reports
    .toSorted((a, b) => stoppedIn(b).length - stoppedIn(a).length)
    .map(
      (report) => markup`<li><details class="card"${reports.length === 1 && new Markup(' open')}>
<summary>${report.verdict} <span class="quiet">${[countsOf(stoppedIn(report)), aboutOf(report)].filter(Boolean).join(' · ')}</span></summary>
${sections(report, 3)}</details></li>`,
    );
  const body = markup`<h2>Counts by rule</h2>${countsByRule(replay)}<h2>Sessions</h2><ul>${sessions}</ul>`;
  const isBad = replay.heldTurns + replay.stoppedCommands > 0;
  return page('donegate replay', replaySummary(replay), isBad, 'Nothing was run or changed.', body);
}
