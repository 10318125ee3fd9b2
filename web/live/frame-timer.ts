// Shows the mean time that a frame takes, at a pace that can be read.
import { byId } from '../ui/dom.ts';

const FRAMES = 15;

export class FrameTimer {
  readonly #display = byId('frame-time');
  #times: number[] = [];

  add(elapsedMs: number): void {
    if (this.#times.push(elapsedMs) < FRAMES) return;
    const mean = this.#times.reduce((sum, time) => sum + time) / FRAMES;
    this.#display.textContent = `${mean.toFixed(1)} ms a frame`;
    this.#times = [];
  }

  clear(): void {
    this.#display.textContent = '';
    this.#times = [];
  }
}
