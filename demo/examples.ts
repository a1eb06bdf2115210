// Published inputs and results: RFC 8439, the SNOW-V paper's third set, and the SOSEMANUK submission's second.

export const COUNTING_KEY = '000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f';

export const RFC_BLOCK = {
  key: COUNTING_KEY,
  nonce: '000000090000004a00000000',
  counter: 1,
  mixed:
    '837778ab e238d763 a67ae21e 5950bb2f c4f2d0c7 fc62bb2f 8fa018fc 3f5ec7b7 335271c2 f29489f3 eabda8fc 82e46ebd d19c12b4 b04e16de 9e83d0cb 4e3c50a2',
  final:
    'e4e7f110 15593bd1 1fdd0f50 c47120a3 c7f4d1c7 0368c033 9aaa2204 4e6cd4c3 466482d2 09aa9f07 05d7c214 a2028bd9 d19c12b5 b94e16de e883d0cb 4e3c50a2',
};

/** The default message of the lessons that share one. */
export const MESSAGE = 'Meet me at the ski lift.';

export const RFC_ENCRYPTION = {
  nonce: '000000000000004a00000000',
  message:
    "Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, sunscreen would be it.",
};

export const SNOW_V = {
  key: '505152535455565758595a5b5c5d5e5f0a1a2a3a4a5a6a7a8a9aaabacadaeafa',
  nonce: '0123456789abcdeffedcba9876543210',
  /** z of some steps of the set-up, by number. */
  outputs: {
    1: '0a1a2a3a4a5a6a7a8a9aaabacadaeafa',
    2: '66d42d92ac52b644633cc371c391c624',
    8: 'c0993a55f3e2d78d6af7e1570fa16302',
    16: '7b799196cf6b7627f8dda189bbafdc93',
  },
  keystream: 'aa81eafb8b8616ce3e5ce2222461c50a6ab4487756de4bd31c904f3d978afe56',
  /** The paper's GCM examples on this key and IV: the tag of an empty message, and the start of an encrypted one. */
  gcm: {
    emptyTag: 'fc7cac574c49feae6150315b9685424c',
    message: '0123456789abcdef',
    ciphertext: 'dd7e01b2b424a2ef82502707e87a32c1',
  },
};

export const SOSEMANUK = {
  key: '00112233445566778899aabbccddeeff',
  nonce: '8899aabbccddeeff0011223344556677',
  /** R1, R2 and f of the first step, as the authors' program prints them. */
  firstStep: '5fbc2ef1 7a5b074d 72a2b000',
  keystream: 'fa61dbeb71178131a77c714bd2eabf4e1394207a25698aa1308f2f063a0f7606',
};

export const RFC_POLY1305 = {
  key: '85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b',
  message: 'Cryptographic Forum Research Group',
  tag: 'a8061dc1305136c6c22b8baf0c0127a9',
};
