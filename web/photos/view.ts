// The photos view: reads a batch of files, tags the known faces and offers the others for naming.
import type { Roster } from '../gallery/roster.ts';
import type { Learning } from '../people/learning.ts';
import type { PeoplePanel } from '../people/panel.ts';
import { byId, element } from '../ui/dom.ts';
import { onFilesChosen } from '../ui/files.ts';
import { currentView, onView } from '../ui/views.ts';
import { count } from '../ui/wording.ts';
import { onFilesDropped } from './drop.ts';
import { Groups } from './groups.ts';
import { Photo } from './photo.ts';

export function setUpPhotosView(roster: Roster, learning: Learning, people: PeoplePanel): void {
  const progress = byId<HTMLProgressElement>('photo-progress');
  const groups = new Groups(roster, learning);
  let photos: Photo[] = [];
  let waiting: File[] = [];
  let reading: Promise<void> | undefined;

  function add(files: File[]): void {
    waiting = waiting.concat(files);
    reading ??= readBatch().finally(() => (reading = undefined));
  }

  async function readBatch(): Promise<void> {
    const batch: Photo[] = [];
    let failed = 0;
    byId('photo-errors').replaceChildren();
    byId('photo-status').textContent = 'Reading…';
    for (let file = waiting.shift(); file; file = waiting.shift()) {
      const done = batch.length + failed;
      Object.assign(progress, { hidden: false, max: done + 1 + waiting.length, value: done });
      try {
        const photo = await Photo.read(file, roster);
        batch.push(photo);
        photos.push(photo);
        byId('album').append(photo.element);
      } catch (error) {
        failed++;
        byId('photo-errors').append(element('li', {}, element('b', {}, file.name), `: ${(error as Error).message}`));
      }
    }
    progress.hidden = true;
    const faces = batch.reduce((sum, photo) => sum + photo.faces.length, 0);
    const failures = failed > 0 ? ` ${count(failed, 'file')} could not be read.` : '';
    byId('photo-status').textContent = `Found ${count(faces, 'face')} in ${count(batch.length, 'photo')}.${failures}`;
    void roster.refresh().then(() => learning.trainIfAutomatic());
  }

  async function retag(): Promise<void> {
    if (currentView() !== 'photos') return;
    await Promise.all([groups.refresh(), ...photos.map(retagPhoto)]);
  }

  async function retagPhoto(photo: Photo): Promise<void> {
    await photo.retag(roster.recognizer);
    for (const face of photo.faces) await people.plot(face);
  }

  onFilesChosen('choose-photos', 'photo-files', add);
  onFilesDropped(add);
  onView(retag);
  roster.on('change', retag);
  roster.on('wipe', async () => {
    waiting = [];
    await reading;
    photos = [];
    for (const id of ['album', 'photo-errors', 'photo-status', 'groups']) byId(id).replaceChildren();
  });
}
