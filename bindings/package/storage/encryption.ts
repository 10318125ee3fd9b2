// Encrypts a gallery file with a passphrase, as docs/gallery-format.md lays it out.
import { FamiliarError } from '../runtime/errors.ts';

type Bytes = Uint8Array<ArrayBuffer>;

const SIGNATURE = 'FFSEALED';
const VERSION = 1;
/** OWASP's figure for PBKDF2 with SHA-256. It is part of version 1 of the format. */
const ITERATIONS = 600_000;

// Where each field of the header starts.
const VERSION_AT = 8;
const SALT_AT = 12;
const NONCE_AT = 28;
const HEADER_SIZE = 40;
const DIGEST_SIZE = 32;

function subtle(): SubtleCrypto {
  if (crypto.subtle) return crypto.subtle;
  throw new FamiliarError('unsupported', 'A passphrase needs WebCrypto, which a page has only on https or localhost.');
}

async function digestOf(bytes: Bytes): Promise<Bytes> {
  return new Uint8Array(await subtle().digest('SHA-256', bytes));
}

/** The first two arguments of `encrypt` and `decrypt`. */
async function cipherFor(header: Bytes, passphrase: string): Promise<[AesGcmParams, CryptoKey]> {
  // Keyboards differ in whether they type an accented letter as one code point or two.
  const typed = new TextEncoder().encode(passphrase.normalize());
  const secret = await subtle().importKey('raw', typed, 'PBKDF2', false, ['deriveKey']);
  const stretch = { name: 'PBKDF2', hash: 'SHA-256', iterations: ITERATIONS, salt: header.subarray(SALT_AT, NONCE_AT) };
  const key = await subtle().deriveKey(stretch, secret, { name: 'AES-GCM', length: 256 }, false, [
    'encrypt',
    'decrypt',
  ]);
  return [{ name: 'AES-GCM', iv: header.subarray(NONCE_AT), additionalData: header }, key];
}

export function isEncrypted(file: Bytes): boolean {
  return String.fromCharCode(...file.subarray(0, VERSION_AT)) === SIGNATURE;
}

export async function encrypt(file: Bytes, passphrase: string): Promise<Bytes> {
  const header = new Uint8Array(HEADER_SIZE);
  new TextEncoder().encodeInto(SIGNATURE, header);
  new DataView(header.buffer).setUint32(VERSION_AT, VERSION, true);
  crypto.getRandomValues(header.subarray(SALT_AT));
  const ciphertext = new Uint8Array(await subtle().encrypt(...(await cipherFor(header, passphrase)), file));

  const sealed = new Uint8Array(HEADER_SIZE + ciphertext.length + DIGEST_SIZE);
  sealed.set(header);
  sealed.set(ciphertext, HEADER_SIZE);
  sealed.set(await digestOf(sealed.subarray(0, -DIGEST_SIZE)), sealed.length - DIGEST_SIZE);
  return sealed;
}

export async function decrypt(sealed: Bytes, passphrase: string | undefined): Promise<Bytes> {
  // The cipher notices damage too, but cannot tell it from a wrong passphrase.
  const body = sealed.subarray(0, -DIGEST_SIZE);
  const digest = await digestOf(body);
  if (body.length < HEADER_SIZE || digest.some((byte, place) => byte !== sealed[body.length + place])) {
    throw new FamiliarError('damaged-gallery', 'The encrypted gallery is cut short or damaged.');
  }
  const header = sealed.slice(0, HEADER_SIZE);
  const version = new DataView(header.buffer).getUint32(VERSION_AT, true);
  if (version > VERSION) {
    const message = `The gallery has encryption version ${version}, and this release reads up to ${VERSION}. Update familiar-faces.`;
    throw new FamiliarError('newer-gallery', message);
  }
  if (!passphrase) throw new FamiliarError('wrong-passphrase', 'The gallery is encrypted. Give its passphrase.');
  const cipher = await cipherFor(header, passphrase);
  try {
    return new Uint8Array(await subtle().decrypt(...cipher, body.subarray(HEADER_SIZE)));
  } catch (cause) {
    throw new FamiliarError('wrong-passphrase', 'This passphrase does not open the gallery.', { cause });
  }
}
