// Enrols, self-trains and recognises from file inputs, with no bundler.
import { createRecognizer } from 'familiar-faces';

const status = document.querySelector('[role=status]');
const faces = await createRecognizer().catch((error) => {
  status.textContent = error.message;
  throw error;
});

/** Shows what `handle` says about the chosen files, or why it failed. */
function onFiles(id, handle) {
  const input = document.getElementById(id);
  input.addEventListener('change', () => {
    handle([...input.files]).then(
      (outcome) => (status.textContent = outcome),
      (error) => (status.textContent = error.message),
    );
    input.value = '';
  });
}

onFiles('enroll', async ([photo]) => {
  const name = document.getElementById('name').value;
  await faces.enroll(name, photo);
  return `Enrolled ${name}.`;
});

onFiles('learn', async (photos) => {
  for (const photo of photos) await faces.addUnlabeled(photo);
  const { learned, refused } = await faces.selfTrain();
  return `Learned ${learned.length} faces and refused ${refused.length}.`;
});

onFiles('recognize', async ([photo]) => {
  const seen = await faces.recognize(photo);
  return `Seen: ${seen.map((face) => face.name ?? face.status).join(', ') || 'no face'}.`;
});

document.querySelector('fieldset').disabled = false;
status.textContent = 'Ready. No photo leaves this device.';
