// Fuzzes the gallery and pack readers under the sanitizers: `npm run fuzz -- [gallery|pack] [--seconds 600]`.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compile } from './cmake.ts';
import { announce, run } from './shell.js';

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '600' } },
  allowPositionals: true,
});

for (const reader of positionals.length > 0 ? positionals : ['gallery', 'pack']) {
  const cwd = join(compile('native', ['make_corpus', `${reader}_fuzzer`]), 'tests/cpp/fuzz');
  announce(`Fuzzing the ${reader} reader for ${values.seconds} s. An input that fails is saved in ${cwd}`);
  run('./make_corpus', ['search'], { cwd });
  const limits = [`-max_total_time=${values.seconds}`, '-max_len=8192', '-timeout=30'];
  run(`./${reader}_fuzzer`, [...limits, '-print_final_stats=1', `search/${reader}`], { cwd });
}
