// Tells the visitor what happened: in passing, until it is dealt with, or to a screen reader alone.
import { byId, element } from './dom.ts';

const TOAST_MS = 5000;

export function showToast(text: string): void {
  const toast = element('p', { className: 'toast' }, text);
  byId('toasts').replaceChildren(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}

/** Stays until one of its actions is chosen, and takes the place of an earlier banner with the same text. */
export function showBanner(text: string, actions: Record<string, () => unknown> = { Dismiss: () => {} }): void {
  const banner = element('div', { className: 'banner' }, element('p', {}, text));
  for (const [label, act] of Object.entries(actions)) {
    const onclick = () => {
      banner.remove();
      act();
    };
    banner.append(element('button', { onclick }, label));
  }
  const banners = byId('banners');
  [...banners.children].find((other) => other.textContent === banner.textContent)?.remove();
  banners.append(banner);
}

export function showError(error: unknown): void {
  showBanner(error instanceof Error ? error.message : String(error));
}

export function announce(text: string): void {
  byId('announcer').textContent = text;
}
