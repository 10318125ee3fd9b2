// Does the job on the Next.js server.
import { readFileSync } from 'node:fs';
import { createRecognizer } from 'familiar-faces';
import { job } from '../../job.js';

export async function GET(request) {
  const assets = new URL(request.url).searchParams.get('assets') ?? undefined;
  const outcome = await job(() => createRecognizer({ assets }), readFileSync('photos.bin')).catch(({ message }) => ({
    message,
  }));
  return Response.json(outcome);
}
