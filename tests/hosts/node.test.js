// The package in the oldest Node that it supports, and installed from git. tests/package covers Node 24.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { condaEnvironment } from '../../tools/conda.js';
import { root } from '../../tools/paths.js';
import { Consumer } from '../support/consumer.js';
import { JOB_DONE } from '../support/job.js';

function newConsumer() {
  const consumer = new Consumer();
  onTestFinished(() => consumer.remove());
  consumer.addJob();
  return consumer;
}

test('Node 20', async () => {
  const consumer = newConsumer();
  await consumer.installTarball();
  const node = join(condaEnvironment('node-20', ['nodejs=20.17.0']), 'bin/node');
  expect(await consumer.runJob(node)).toEqual({ result: JOB_DONE, stderr: '' });
});

// npm clones the last commit and builds it from nothing.
test('npm install from git', { timeout: 1_800_000 }, async () => {
  const consumer = newConsumer();
  await consumer.run('npm', ['install', '--no-audit', `git+${pathToFileURL(root).href.replace(/\/$/, '')}`]);
  expect(await consumer.runJob()).toEqual({ result: JOB_DONE, stderr: '' });
});
