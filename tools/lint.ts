// Checks format, types and lint rules. With CMake targets as arguments, clang-tidy covers only those.
import { announce, run } from './shell.js';
import { cppFiles } from './sources.ts';
import { tidy } from './tidy.ts';

await import('./build.ts');

announce('Checking the format');
run('clang-format', ['--dry-run', '--Werror', ...cppFiles()]);
run('prettier', ['--check', '--log-level=warn', '.']);

announce('Checking the TypeScript');
run('tsc', ['--project', '.']);
run('oxlint', ['--deny-warnings']);

announce('Running clang-tidy');
tidy(process.argv.slice(2));
