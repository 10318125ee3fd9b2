// Shows the view that the address names, so that links and the back button work.
import { byId } from './dom.ts';

const VIEWS = ['live', 'photos', 'samples'] as const;
type View = (typeof VIEWS)[number];

export function currentView(): View {
  return VIEWS.find((view) => location.hash === `#${view}`) ?? 'live';
}

/** Calls `listener` now, and at each change. */
export function onView(listener: (view: View) => unknown): void {
  addEventListener('hashchange', () => listener(currentView()));
  listener(currentView());
}

export function setUpViews(): void {
  onView((current) => {
    for (const view of VIEWS) byId(`${view}-view`).hidden = view !== current;
    // The samples have a gallery of their own.
    byId('people-panel').hidden = current === 'samples';
    for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
      link.ariaCurrent = link.hash === `#${current}` ? 'page' : null;
    }
  });
}
