// Shows how the papers' methods compare on raw pixels, at the settings that the visitor chooses.
import { wrap } from 'comlink';
import { byId, element } from '../ui/dom.ts';
import type { compareMethods, Method } from './comparison.ts';
import type { SamplePerson } from './sample-set.ts';

const METHODS: Record<Method, { title: string; text: string }> = {
  lrc: { title: 'LRC', text: 'Fits a face by each person’s labelled photos.' },
  elrc: { title: 'ELRC', text: 'Adds how the strangers’ faces vary from photo to photo.' },
  sdaSrc: { title: 'SDA with SRC', text: 'Self-trains on the unlabelled photos.' },
};

export function setUpMethods(people: SamplePerson[]): void {
  const compare = wrap<typeof compareMethods>(new Worker('comparison-worker.js', { type: 'module' }));
  const list = byId('methods');
  let latest = 0;

  async function run(): Promise<void> {
    const request = ++latest;
    const chosen = (id: string) => Number(byId<HTMLSelectElement>(id).value);
    list.ariaBusy = 'true';
    const shares = await compare(people, { labeled: chosen('method-labeled'), width: chosen('method-width') });
    if (request !== latest) return;
    list.replaceChildren(...(Object.keys(METHODS) as Method[]).map((method) => bar(method, shares[method])));
    list.ariaBusy = 'false';
  }

  byId('method-controls').onchange = run;
  void run();
}

function bar(method: Method, share: number): HTMLElement {
  const { title, text } = METHODS[method];
  const figure = element('b', {}, `${(100 * share).toFixed(1)} %`);
  return element(
    'li',
    {},
    element('p', { className: 'row spread' }, element('b', {}, title), figure),
    element('progress', { value: share, ariaHidden: 'true' }),
    element('p', { className: 'quiet' }, text),
  );
}
