// A client component, so Next.js also imports the package on the server, to render it.
'use client';
import { useEffect } from 'react';
import { showEverything } from '../everything.js';

export default function Page() {
  useEffect(() => void showEverything(), []);
  return <output data-rendered={typeof showEverything} />;
}
