// Builds the package, then installs and runs it in every host. The arguments go to Vitest.
import { announce, run } from './shell.js';

await import('./build.ts');

announce('Running the package in each host');
run('vitest', ['run', '--config', 'tests/hosts/vitest.config.js', ...process.argv.slice(2)]);
