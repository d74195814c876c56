import { resolve } from 'node:path';
import { inspect } from '../core/engine';
import { UserError } from '../core/errors';
import { type Evidence, NO_EVIDENCE } from '../core/evidence';
import type { Gate } from '../core/gate';
import { projectPath } from '../core/paths';
import { type Report, resultOf } from '../core/result';
import type { Subject } from '../core/subjects';
import { git } from './git';
import { readContent, readText } from './files';
import type { Project } from './project';

export interface GateInput {
  /** A command, a path or a text, whichever the gate inspects. */
  value: string;
  /** The value is no path, whatever it looks like. */
  isText?: boolean;
  cwd: string;
}

export interface GateRun {
  subject: Subject;
  report: Report;
}

const evidence = (): Evidence => NO_EVIDENCE;

function textSubject({ inspects, name }: Gate, text: string, isText: boolean): Subject {
  const isCode = isText || /\n|^\s*(?:\/\/|\/\*|#)|[;{}]\s*$/.test(text);
  if (
    inspects.includes('message') &&
    !(inspects.includes('file') && isCode && /\/\/|\/\*|^\s*#|[;{}:]\s*$/m.test(text))
  )
    return { kind: 'message', text, evidence };
  if (inspects.includes('prompt')) return { kind: 'prompt', text };
  if (inspects.includes('report')) return { kind: 'report', text, evidence, written: () => [] };
  if (inspects.includes('research')) return { kind: 'research', tool: 'fetch', url: '', text };
  // Text has no name to tell its language by.
  const path = /^\s*(?:#(?!!)|def |class \w+(?:\(.*\))?:)/m.test(text) ? 'input.py' : 'input.tsx';
  if (inspects.includes('file')) return { kind: 'file', stage: 'final', path, text };
  if (inspects.includes('write')) return { kind: 'write', stage: 'edit', path, text };
  throw new UserError(`${name} takes the path of a file.`);
}

function subjectFor(gate: Gate, { value, isText = false, cwd }: GateInput, root: string): Subject {
  const { inspects } = gate;
  const absolute = resolve(cwd, value.trim());
  const path = projectPath(root, absolute);
  const content = isText || value.includes('\0') ? undefined : readContent(absolute);
  const isPath = (content !== undefined && content.kind === 'text') || !/\s/.test(value.trim());
  if (inspects.includes('command')) {
    return inspects.includes('write') && isPath && !value.includes('>')
      ? { kind: 'write', stage: 'edit', path, before: readText(absolute) }
      : { kind: 'command', command: value, cwd };
  }
  const takesPaths =
    !inspects.includes('prompt') && inspects.some((kind) => kind === 'file' || kind === 'write' || kind === 'change');
  if (!takesPaths || !content || !(isPath || /^[\w./ -]+\.\w{1,5}$/.test(value)))
    return textSubject(gate, value, isText);
  if (content.kind !== 'text') {
    if (content.kind === 'missing' && gate.name === 'context-detector')
      return { kind: 'file', stage: 'final', path, text: '' };
    const reason =
      content.kind === 'unreadable'
        ? content.reason
        : content.kind === 'binary'
          ? 'it is not a text file'
          : 'no such file';
    throw new UserError(`${value}: ${reason}.`);
  }
  if (inspects.includes('file')) return { kind: 'file', stage: 'final', path, text: content.text };
  if (inspects.includes('write')) return { kind: 'write', stage: 'edit', path, text: content.text };
  return {
    kind: 'change',
    files: [{ path, before: git(['cat-file', 'blob', `HEAD:./${path}`], root), after: content.text }],
  };
}

/** Runs one gate on one input, even where the config switches that gate off. */
export async function runOneGate(gate: Gate, input: GateInput, project: Project): Promise<GateRun> {
  if (gate.inspects.length === 0)
    throw new UserError(`${gate.name} judges nothing: it only works inside a Claude Code session.`);
  const subject = subjectFor(gate, input, project.root);
  const switchedOn = Object.entries(project.config.gates).filter(([, setting]) => setting !== false);
  const report = await inspect([gate], [subject], {
    ...project,
    config: { ...project.config, gates: Object.fromEntries(switchedOn) },
  });
  return { subject, report: { ...report, results: [report.results[0] ?? resultOf(gate.name, [])] } };
}
