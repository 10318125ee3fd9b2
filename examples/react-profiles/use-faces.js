// Hooks that own a recognizer and a camera. Each effect undoes all that it did, so StrictMode may run it twice.
import { createCamera } from 'familiar-faces/camera';
import { createRecognizer } from 'familiar-faces/worker';
import { useEffect, useState } from 'react';

/** The recognizer, once it has loaded. */
export function useRecognizer(storage, onError) {
  const [faces, setFaces] = useState();
  useEffect(() => {
    let mounted = true;
    const loading = createRecognizer({ storage });
    loading.then(
      (loaded) => mounted && setFaces(loaded),
      (error) => mounted && onError(error),
    );
    return () => {
      mounted = false;
      setFaces(undefined);
      loading.then((loaded) => loaded.dispose()).catch(() => {});
    };
  }, [storage, onError]);
  return faces;
}

/** The name of whoever the camera identified last, for as long as they are in view. */
export function useVisitor(faces, videoRef, onError) {
  const [visit, setVisit] = useState();
  useEffect(() => {
    if (!faces) return;
    const camera = createCamera(faces, videoRef.current, { learn: true });
    camera.on('identified', setVisit);
    camera.on('leave', ({ id }) => setVisit((current) => (current?.id === id ? undefined : current)));
    camera.on('error', onError);
    camera.start().catch((error) => error.code !== 'aborted' && onError(error));
    return () => camera.stop();
  }, [faces, videoRef, onError]);
  return visit?.name;
}
