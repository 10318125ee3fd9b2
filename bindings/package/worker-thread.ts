// The script that a worker of `familiar-faces/worker` runs.
import { expose } from 'comlink';
import { keepErrorCodes } from './worker/errors.ts';
import { Service } from './worker/service.ts';

keepErrorCodes();
expose(new Service());
