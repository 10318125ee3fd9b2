// Starts face-api.js in a page, on its WebAssembly back end, with the tiny detector.
import * as faceapi from '../../peers/node_modules/@vladmandic/face-api/dist/face-api.esm.js';

export async function startFaceApi() {
  faceapi.tf.setWasmPaths('/bench/peers/node_modules/@tensorflow/tfjs-backend-wasm/dist/');
  const { tinyFaceDetector, faceLandmark68Net, faceRecognitionNet } = faceapi.nets;
  if (!(await faceapi.tf.setBackend('wasm'))) throw new Error('face-api.js did not start on WebAssembly.');
  const models = '/bench/peers/node_modules/@vladmandic/face-api/model';
  await Promise.all([tinyFaceDetector, faceLandmark68Net, faceRecognitionNet].map((net) => net.loadFromUri(models)));
  return faceapi;
}
