// The controls of self-training: whether it runs by itself, what proposes its labels, and a run on request.
import type { SelfTrainOptions, TrainingReport } from 'familiar-faces';
import type { Roster } from '../gallery/roster.ts';
import { byId } from '../ui/dom.ts';
import { showToast } from '../ui/notices.ts';
import { count } from '../ui/wording.ts';

export class Learning {
  readonly #roster: Roster;
  readonly #controls = byId<HTMLFieldSetElement>('learning');
  readonly #switch = byId<HTMLInputElement>('learn');
  readonly #labeler = byId<HTMLSelectElement>('labeler');
  readonly #progress = byId<HTMLProgressElement>('train-progress');

  constructor(roster: Roster) {
    this.#roster = roster;
    this.#controls.disabled = false;
    roster.on(
      'change',
      () => (byId('pool').textContent = `${count(roster.unlabeledCount, 'unlabelled face')} in memory`),
    );
    byId('train').onclick = async () => {
      if (roster.members.length === 0) return showToast('Enrol someone first.');
      const { learned, refused } = await this.train();
      showToast(`Self-training learned ${count(learned.length, 'new face')} and refused ${refused.length}.`);
    };
  }

  get automatic(): boolean {
    return this.#switch.checked;
  }

  get labeler(): SelfTrainOptions['labeler'] {
    return this.#labeler.value as SelfTrainOptions['labeler'];
  }

  onChange(listener: () => void): void {
    this.#controls.addEventListener('change', listener);
  }

  pause(): void {
    if (this.automatic) this.#switch.click();
  }

  async train(): Promise<TrainingReport> {
    Object.assign(this.#progress, { hidden: false, value: 0 });
    try {
      const onProgress = (progress: number) => void (this.#progress.value = progress);
      const report = await this.#roster.recognizer.selfTrain({ labeler: this.labeler, onProgress });
      await this.#roster.showReport(report);
      return report;
    } finally {
      this.#progress.hidden = true;
    }
  }

  async trainIfAutomatic(): Promise<void> {
    if (this.automatic && this.#roster.members.length > 0) await this.train();
  }
}
