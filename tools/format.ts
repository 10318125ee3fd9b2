// Rewrites all code in the project's format.
import { run } from './shell.js';
import { cppFiles } from './sources.ts';

run('clang-format', ['-i', ...cppFiles()]);
run('prettier', ['--write', '--log-level=warn', '.']);
