// Wrong arguments, odd names, overlapping calls, limits, exhausted memory and traps.
import { createGallery, createRecognizer, deleteStorage, readStorage } from 'familiar-faces';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { orlPhoto } from '../../tools/orl.ts';
import { codeOf, emptyGallery, galleryOf, stateOf } from '../support/galleries.js';
import { syntheticFace } from '../support/synthetic-faces.js';

afterEach(() => vi.restoreAllMocks());

const names = async (gallery) => (await gallery.people()).map(({ name }) => name);

/** What `create` makes, with its WebAssembly `memory`. `alter` may change the module's imports first. */
async function withMemory(create, alter = () => {}) {
  const { instantiate } = WebAssembly;
  let memory;
  vi.spyOn(WebAssembly, 'instantiate').mockImplementationOnce(async (module, imports) => {
    alter(Object.values(imports)[0]);
    const instance = await instantiate(module, imports);
    memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
    return instance;
  });
  const made = await create();
  onTestFinished(() => made.dispose());
  return [made, memory];
}

/** Sound arguments for each method, given a face of Ada. */
function soundCalls(face, file) {
  return {
    enroll: ['Ada', face, { force: true }],
    recognize: [face, { enrolledOnly: true }],
    addUnlabeled: [face, { tag: 'a' }],
    selfTrain: [{ labeler: 'sda-src', onProgress() {}, signal: new AbortController().signal }],
    suggestPeople: [{ minFaces: 2 }],
    people: [],
    unlabeled: [],
    samples: ['Ada'],
    confirm: [1],
    reject: [1],
    unlearn: ['Ada'],
    rename: ['Ada', 'Eve'],
    export: [{ name: 'Ada', passphrase: 'secret' }],
    import: [file, { replace: true, passphrase: 'secret' }],
    forget: ['Ada'],
    unlearnAll: [],
    forgetAll: [],
  };
}

const WRONG = [null, 5n, Symbol('wrong'), () => {}];

/** `args`, each time with one argument or one option made wrong. */
function* spoiled(args) {
  for (const [place, sound] of args.entries()) {
    for (const wrong of WRONG) {
      yield args.with(place, wrong);
      const options = sound.constructor === Object && !sound.data ? Object.keys(sound) : [];
      for (const key of options)
        if (typeof sound[key] !== typeof wrong) yield args.with(place, { ...sound, [key]: wrong });
    }
  }
}

describe.each([
  ['a gallery', createGallery, syntheticFace(0), {}],
  [
    'a recognizer',
    createRecognizer,
    orlPhoto(5, 1),
    { track: [orlPhoto(5, 1), { timeMs: 1, learn: true, stream: 1 }], info: [] },
  ],
])('%s', (_, create, face, ownCalls) => {
  async function withAda() {
    const [learner, memory] = await withMemory(create);
    await learner.enroll('Ada', face);
    const file = await learner.export();
    return { learner, memory, file, calls: Object.entries({ ...soundCalls(face, file), ...ownCalls }) };
  }

  test('refuses each argument and option of the wrong type, and changes nothing', async () => {
    const { learner, file, calls } = await withAda();
    const accepted = [];
    for (const [method, sound] of calls) {
      for (const args of spoiled(sound)) {
        const code = await codeOf(learner[method](...args));
        if (code !== 'invalid-argument') accepted.push([method, args, code]);
      }
    }
    for (const [options] of spoiled([{ binary: 'plain', assets: {}, storage: 'a', falseAcceptRate: 0.1 }])) {
      const code = await codeOf(create(options));
      if (code !== 'invalid-argument' && code !== 'unsupported') accepted.push(['create', options, code]);
    }
    expect(accepted).toEqual([]);
    expect(await learner.export()).toEqual(file);
    expect(await learner.unlabeled()).toEqual([]);
  });

  test('finishes the writes that began before dispose, and refuses every later call', async () => {
    const { learner, calls } = await withAda();
    await learner.addUnlabeled(face);
    const under = [learner.enroll('Ada', face), learner.rename('Ada', 'Eve'), learner.dispose()];
    expect(await Promise.all(under.map(codeOf))).toEqual(['resolved', 'resolved', 'resolved']);
    for (const [method, args] of calls)
      expect([method, await codeOf(learner[method](...args))]).toEqual([method, 'disposed']);
  });

  test('shares no state with another', async () => {
    const [{ learner }, other] = [await withAda(), await create()];
    await learner.addUnlabeled(face);
    expect([await other.people(), await other.unlabeled()]).toEqual([[], []]);
    await other.dispose();
    expect(await names(learner)).toEqual(['Ada']);
  });

  test('leaves its heap level over 10,000 failing calls', async () => {
    const { learner, memory, file } = await withAda();
    const embedding = syntheticFace(0);
    const described = face.data ? (await learner.recognize(face))[0] : { embedding };
    const failing = [
      () => learner.forget('Nobody of this rather long name'),
      () => learner.rename('Ada', 'x'.repeat(2000)),
      () => learner.enroll('Someone else', described),
      () => learner.recognize({ ...described, embedding: embedding.with(9, NaN) }),
      () => learner.recognize({ ...described, embedding: embedding.subarray(1) }),
      () => learner.addUnlabeled({ data: new Uint8Array(4), width: 1e6, height: 1e6 }),
      () => learner.import(file.subarray(0, -1), { replace: true }),
      () => learner.export({ name: 'Nobody' }),
      () => learner.reject(12345),
      () => learner.selfTrain({ onProgress: (share) => share === 1 && learner.samples('Nobody') }),
    ];
    const codes = new Set();
    const fail = async (count) => {
      for (let call = 0; call < count; call++) codes.add(await codeOf(failing[call % failing.length]()));
      return new Uint32Array(memory.buffer).slice();
    };
    const [before, after] = [await fail(100), await fail(10_000)];
    expect([...codes].filter((code) => !/^\w+(-\w+)+$/.test(code))).toEqual([]);
    expect(after.length).toBe(before.length);
    // The size alone would hide a small leak. Sound calls reuse the same blocks and leave the same words behind, but each
    // leaked block or stack frame writes somewhere new, so a leak in any one of these would change over a thousand.
    expect(after.filter((word, place) => word !== before[place]).length).toBeLessThan(500);
  });

  test('says that storage needs a browser', async () => {
    const calls = [create({ storage: 'a' }), readStorage('a'), deleteStorage('a')];
    expect(await Promise.all(calls.map(codeOf))).toEqual(['unsupported', 'unsupported', 'unsupported']);
  });
});

test('any Unicode name works, and stays exactly as it was given', async () => {
  const odd = [
    '__proto__',
    'constructor',
    '<img src=x onerror=alert(1)>',
    ' ',
    'a\0b',
    'a\0c',
    '👩🏽‍🔬',
    'שרה',
    'é',
    'e\u0301',
  ];
  odd.push('\ufeffa byte order mark leads this name', 'a long name with a \0 in the middle of it', 'é'.repeat(512));
  const [gallery, copy] = [await galleryOf(odd), await emptyGallery()];
  for (const name of odd) await gallery.setMetadata(name, JSON.parse(`{ "__proto__": ${JSON.stringify(name)} }`));
  await copy.import(await gallery.export());
  for (const { name, metadata } of await copy.people()) expect(Object.values(metadata)).toEqual([name]);
  for (const [person, name] of odd.entries()) {
    expect((await copy.recognize(syntheticFace(person, 1))).name).toBe(name);
    await copy.forget(name);
  }
  expect(await copy.people()).toEqual([]);
  expect(await codeOf(copy.enroll('half \ud83d', syntheticFace(0)))).toBe('invalid-argument');
});

test('overlapping writes happen in the order of the calls, and a failure stops no other', async () => {
  const file = await (await galleryOf(['Ada'])).export({ passphrase: 'slow' });
  const gallery = await emptyGallery();
  const calls = [
    gallery.import(file, { passphrase: 'slow' }),
    gallery.rename('Ada', 'Eve'),
    gallery.forget('Ada'),
    gallery.enroll('Ben', syntheticFace(1)),
  ];
  expect(await names(gallery)).toEqual([]);
  expect(await Promise.all(calls.map(codeOf))).toEqual(['resolved', 'resolved', 'unknown-person', 'resolved']);
  expect(await names(gallery)).toEqual(['Ben', 'Eve']);
});

test('the limits on a name, metadata and samples hold on both sides', async () => {
  const gallery = await galleryOf(['Ada']);
  for (let photo = 1; photo < 99; photo++) await gallery.enroll('Ada', syntheticFace(0, photo));
  for (const [excess, code] of ['resolved', 'limit-exceeded'].entries()) {
    expect(await codeOf(gallery.enroll('x'.repeat(1024 + excess), syntheticFace(1 + excess)))).toBe(code);
    expect(await codeOf(gallery.setMetadata('Ada', 'x'.repeat(65_534 + excess)))).toBe(code);
    expect(await codeOf(gallery.enroll('Ada', syntheticFace(0, 99 + excess)))).toBe(code);
  }
});

describe('when memory cannot grow', () => {
  const refuseGrowth = () =>
    vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(() => {
      throw new RangeError('Maximum memory size exceeded');
    });

  test('a call that needs more fails, and the gallery goes on unchanged', async () => {
    const gallery = await galleryOf(['Ada']);
    const before = await stateOf(gallery);
    refuseGrowth();
    expect(await codeOf(gallery.import(new Uint8Array(64e6)))).toBe('out-of-memory');
    expect(await codeOf(gallery.setMetadata('Ada', 'x'.repeat(16e6)))).toBe('out-of-memory');
    expect(await stateOf(gallery)).toEqual(before);
  });

  test('enrolling until it is full ends in a clear error, and never in a wrong name', async () => {
    const gallery = await emptyGallery();
    refuseGrowth();
    let [count, code] = [0];
    const metadata = 'x'.repeat(30_000);
    while ((code = await codeOf(gallery.enroll(`${count}`, syntheticFace(count), { metadata }))) === 'resolved')
      count++;
    expect(code).toBe('out-of-memory');
    vi.restoreAllMocks();
    for (const person of [0, count - 1]) {
      const name = await gallery.recognize(syntheticFace(person, 1)).then(
        (decision) => decision.name,
        (error) => error.code,
      );
      expect([`${person}`, 'out-of-memory']).toContain(name);
    }
  });
});

test('after a trap, every call fails and says why', async () => {
  let armed = false;
  const trapInImports = (imports) => {
    for (const [name, original] of Object.entries(imports)) {
      imports[name] = (...args) => {
        if (!armed) return original(...args);
        armed = false;
        throw new WebAssembly.RuntimeError('unreachable');
      };
    }
  };
  const [gallery] = await withMemory(createGallery, trapInImports);
  await gallery.enroll('Ada', syntheticFace(0));
  armed = true;
  for (const call of [gallery.recognize(syntheticFace(0)), gallery.people(), gallery.forget('Ada')]) {
    await expect(call).rejects.toMatchObject({ code: 'internal', message: expect.stringContaining('unreachable') });
  }
});
