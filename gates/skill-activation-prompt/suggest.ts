import { join } from 'node:path';
import { messageOf } from '../../core/errors';
import type { Finding, Observation } from '../../core/gate';
import type { FileSubject, PromptSubject } from '../../core/subjects';
import { quote } from '../../core/text';
import type { World } from '../../core/world';
import { readSkills, type Skill } from './skills';
import { triggeredByFile, triggeredByPrompt } from './triggers';

/** Enforcement sets how firmly a skill is put forward. Nothing is ever blocked. */
const ADVICE = new Map([
  ['block', 'The project requires it: load it with the Skill tool before you go on.'],
  ['warn', 'The project recommends it: load it with the Skill tool.'],
]);

const findingFor = ({ name, priority, description, enforcement }: Skill, reason: string): Finding<'skill'> => ({
  rule: 'skill',
  message: `The skill ${quote(name)} (${priority} priority) matches ${reason}.${
    description?.trim() ? ` It covers ${quote(description, 160)}.` : ''
  }`,
  suggestion: ADVICE.get(enforcement),
});

export async function suggestSkills(
  file: string,
  subject: PromptSubject | FileSubject,
  world: World,
): Promise<Observation<'skill'>[]> {
  const text = world.readText(join(world.root, file));
  if (text === undefined) return [{ file, unchecked: 'it is not a text file of at most 5 MB' }];
  let skills: Skill[];
  try {
    skills = readSkills(text);
  } catch (error) {
    return [{ file, unchecked: messageOf(error).replace(/\.$/, '') }];
  }
  const { reasons, skipped } = await (subject.kind === 'prompt'
    ? triggeredByPrompt(skills, subject.text)
    : triggeredByFile(skills, subject));
  return [
    ...skills
      .filter((skill) => reasons.has(skill) && world.firstTime(`skill ${skill.name}`))
      .map((skill) => findingFor(skill, reasons.get(skill)!)),
    ...skipped.map((unchecked) => ({ file, unchecked })),
  ];
}
