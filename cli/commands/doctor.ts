import { printableLine } from '../../core/text';
import { gates } from '../../gates';
import { loadProject } from '../../workspace/project/load';
import { print } from '../../workspace/system/stdio';
import { type Command, readArguments } from '../arguments';
import { DEFAULT_HOST, loadHost } from '../../hooks/hosts';
import { diagnoseMachine } from '../doctor/machine';
import { setupRoot } from '../setup';

const MARKS = { ok: '✔', warn: '!', fail: '✖' };

export const command: Command = {
  help: `Usage: donegate doctor

Tests Node, the config, trust, each parser, the state folder and the hook registration, and sends a real event
through the registered command. It says how to mend what fails, and then exits 1.
`,

  async run(args) {
    readArguments(args, {}, 0);
    const project = await loadProject(setupRoot(), gates);
    const setup = await (await loadHost(DEFAULT_HOST)).setup();
    const diagnoses = [...(await diagnoseMachine(project)), ...(await setup.diagnose(project))];
    for (const { level, topic, detail, remedy } of diagnoses) {
      print(
        `${MARKS[level]} ${topic.padEnd(11)} ${printableLine(detail)}\n${remedy ? `${' '.repeat(14)}→ ${remedy}\n` : ''}`,
      );
    }
    return Number(diagnoses.some(({ level }) => level === 'fail'));
  },
};
