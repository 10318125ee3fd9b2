// Runs the comparison off the main thread.
import { expose } from 'comlink';
import { compareMethods } from './comparison.ts';

expose(compareMethods);
