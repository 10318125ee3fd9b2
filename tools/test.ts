// Builds the package, then runs the C++, API and browser tests.
import { compile } from './cmake.ts';
import { orlFolder } from './orl.ts';
import { announce, run } from './shell.js';

await import('./build.ts');

announce('Running the C++ tests, with sanitizers');
process.env.FAMILIAR_FACES_ORL = orlFolder();
run('ctest', ['--test-dir', compile('native'), '--output-on-failure', '--no-tests=error', '--parallel']);

announce('Running the API and browser tests');
run('vitest', ['run']);
