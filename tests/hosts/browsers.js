// Opens a page in Chromium, Firefox or WebKit, and resolves to the JSON that it puts in its <output>.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { freePort, startServer } from './servers.js';

const OUTPUT = "document.querySelector('output')?.textContent";

async function outputOf(evaluate) {
  await expect.poll(() => evaluate(OUTPUT), { timeout: 150_000, interval: 500 }).toBeTruthy();
  return JSON.parse(await evaluate(OUTPUT));
}

/** A page in a browser of its own. `complaints` collects its warnings, errors and requests to other origins. */
export async function openInChromium(url, options) {
  const browser = await launchBrowser(options);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => ['warning', 'error'].includes(message.type()) && complaints.push(message.text()));
  page.on(
    'request',
    (request) => new URL(request.url()).origin !== new URL(url).origin && complaints.push(request.url()),
  );
  await page.goto(url);
  return { page, complaints };
}

export async function inChromium(url) {
  const { page, complaints } = await openInChromium(url);
  const output = await outputOf((expression) => page.evaluate(expression));
  expect(complaints).toEqual([]);
  return output;
}

export async function inFirefox(url, consumer) {
  const puppeteer = createRequire(consumer.path('package.json'))('puppeteer-core');
  const onPath = () => execFileSync('sh', ['-c', 'command -v firefox || command -v firefox-esr']).toString().trim();
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX_PATH ?? onPath(),
    // The pages are at a numeric address, so this only stops Firefox from calling home.
    extraPrefsFirefox: { 'network.dns.disabled': true },
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  return outputOf((expression) => page.evaluate(expression));
}

export async function inWebKit(url, consumer) {
  const port = await freePort();
  const driver = await startServer(consumer, port, 'xvfb-run', [
    '--auto-servernum',
    'WebKitWebDriver',
    `--port=${port}`,
  ]);
  const send = async (method, path, body) => {
    const response = await fetch(`${driver.url}session${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKitWebDriver: ${value.message}\n${driver.log()}`);
    return value;
  };
  const { sessionId } = await send('POST', '', { capabilities: {} });
  onTestFinished(() => send('DELETE', `/${sessionId}`));
  await send('POST', `/${sessionId}/url`, { url });
  return outputOf((expression) =>
    send('POST', `/${sessionId}/execute/sync`, { script: `return ${expression}`, args: [] }),
  );
}
