// The entry script of the hosts that have no framework.
import { showEverything } from './everything.js';

void showEverything();
