// The samples view, which needs no camera: it runs the experiment and the comparison when it is first opened.
import type { Recognizer } from 'familiar-faces';
import { createRecognizer } from 'familiar-faces/worker';
import { byId } from '../ui/dom.ts';
import { onView } from '../ui/views.ts';
import { count } from '../ui/wording.ts';
import { Board } from './board.ts';
import { type Condition, CONDITIONS } from './conditions.ts';
import { Experiment, type Mark } from './experiment.ts';
import { setUpMethods } from './methods.ts';
import { loadSampleSet, type SamplePerson } from './sample-set.ts';
import { showScores, tally } from './score-table.ts';

const controls = byId<HTMLFieldSetElement>('sample-controls');
const button = byId<HTMLButtonElement>('sample-train');
const progress = byId<HTMLProgressElement>('sample-progress');
const status = byId('sample-status');

export function setUpSamplesView(): void {
  let opened: Promise<void> | undefined;
  onView((view) => view === 'samples' && (opened ??= open()));
}

async function open(): Promise<void> {
  const select = byId<HTMLSelectElement>('sample-condition');
  select.append(...CONDITIONS.map(({ label }) => new Option(label)));
  showScores();
  controls.disabled = true;
  // A recognizer of its own keeps the sample people out of the visitor's gallery.
  const [recognizer, people] = await Promise.all([createRecognizer(), loadSampleSet()]);
  const start = () => whileBusy(() => prepare(recognizer, people, CONDITIONS[select.selectedIndex]!));
  select.onchange = start;
  await start();
  setUpMethods(people);
}

async function prepare(recognizer: Recognizer, people: SamplePerson[], condition: Condition): Promise<void> {
  const experiment = new Experiment(recognizer, people, condition);
  const board = new Board(experiment.trials);
  showScores();
  status.textContent = 'Looking at the photos…';
  await experiment.prepare((trial) => {
    board.show(trial);
    progress.value += 1 / experiment.trials.length;
  });
  offerTraining(experiment, board);
}

function offerTraining(experiment: Experiment, board: Board): void {
  const before = tally(experiment.withRole('test'));
  const unlabeled = experiment.withRole('unlabeled');
  const marked = (mark: Mark) => unlabeled.filter((trial) => trial.mark === mark).length;
  const offer = (label: string, work: () => Promise<void>) => {
    for (const trial of experiment.trials) board.show(trial);
    button.textContent = label;
    button.onclick = () => whileBusy(work);
  };

  async function train(): Promise<void> {
    await experiment.train((share) => (progress.value = share));
    const learned = count(marked('learned') + marked('wrong'), 'face');
    status.textContent = `Learned ${learned}, ${marked('wrong') || 'none'} of them under a wrong name.`;
    showScores(before, tally(experiment.withRole('test')));
    offer('Undo learning', async () => {
      await experiment.undo();
      offerTraining(experiment, board);
    });
  }

  showScores(before);
  status.textContent = `${count(unlabeled.length, 'unlabelled photo')} are ready to learn from.`;
  offer('Self-train', train);
}

async function whileBusy(work: () => Promise<void>): Promise<void> {
  const focused = controls.querySelector<HTMLElement>(':focus');
  controls.disabled = true;
  progress.value = 0;
  try {
    await work();
  } finally {
    controls.disabled = false;
    focused?.focus({ preventScroll: true });
  }
}
