// Switches to the profile of whoever sits in front of the camera. A photo can pass: this is no login.
import { StrictMode, useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { useRecognizer, useVisitor } from './use-faces.js';

function Profiles() {
  const videoRef = useRef(null);
  const [error, setError] = useState();
  const [people, setPeople] = useState([]);
  const faces = useRecognizer('profiles', setError);
  const visitor = useVisitor(faces, videoRef, setError);

  useEffect(() => {
    faces?.people().then(setPeople, setError);
  }, [faces]);

  function update(change) {
    setError(undefined);
    return change.then(() => faces.people()).then(setPeople, setError);
  }

  return (
    <main>
      <h1>{visitor ? `Hello, ${visitor}` : 'Hello, guest'}</h1>
      <video ref={videoRef} muted playsInline />
      <form action={(form) => update(faces.enroll(form.get('name'), videoRef.current))}>
        <label>
          Name <input name="name" required />
        </label>{' '}
        <button disabled={!faces}>Add my profile</button>
      </form>
      <p role="alert">{error?.message}</p>
      <ul>
        {people.map(({ name }) => (
          <li key={name}>
            {name} <button onClick={() => update(faces.forget(name))}>Forget</button>
          </li>
        ))}
      </ul>
    </main>
  );
}

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <Profiles />
  </StrictMode>,
);
