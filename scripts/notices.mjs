import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const packageFolderOf = (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0];

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|copying|notice|third.?party)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to pass on.`);
  return `${name} ${version} (${license})\n\n${texts.join('\n\n')}\n`;
}

/** The licence texts of every package that the inputs come from. */
export function noticesFor(inputs) {
  const folders = new Set(inputs.map(packageFolderOf).filter(Boolean));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return ['donegate bundles the following software.\n', ...notices].join(`\n${'-'.repeat(80)}\n\n`);
}
