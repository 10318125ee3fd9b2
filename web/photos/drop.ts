// Takes files that are dropped anywhere on the page, and turns to the photos view for them.
import { byId } from '../ui/dom.ts';

export function onFilesDropped(use: (files: File[]) => void): void {
  const { classList } = byId('drop-zone');
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    classList.add('over');
  });
  addEventListener('dragleave', () => classList.remove('over'));
  addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    classList.remove('over');
    if (files.length === 0) return;
    event.preventDefault();
    location.hash = 'photos';
    use(files);
  });
}
