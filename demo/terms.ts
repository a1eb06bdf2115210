// Every term that a view may use, in words that need nothing else.

export const TERMS = {
  'Byte and hex': 'A byte is eight bits. Hex writes it as two digits, each from 0 to 9 or a to f: 4d is 0100 1101.',
  Key: 'The secret that sender and receiver share. Everything else may be public.',
  Nonce: 'A “number used once”. It is public, and must differ for every message under one key.',
  IV: 'Initialisation vector: another name for the nonce. It is public, and must differ for every message under one key.',
  Keystream: 'Bytes that look random, made from the key and the nonce. They are XORed with the message.',
  XOR: 'Exclusive or: a bit of the result is 1 where the two inputs differ. XORing the same value twice undoes it.',
  Ciphertext: 'The encrypted message, which anyone may see.',
  Word: 'A number of 32 bits: four bytes, or eight hex digits.',
  'Little-endian': 'A word’s lowest byte comes first, so the bytes 00 01 02 03 are the word 03020100.',
  State: 'All the values that a cipher holds while it works.',
  Counter: 'The number of the 64-byte block, so that each block of keystream differs.',
  Round: 'One pass of mixing over the whole state. A cipher repeats it many times.',
  'Quarter-round': 'Twelve additions, XORs and rotations that mix four words. Four quarter-rounds make a round.',
  'Feed-forward': 'Adding the initial state to the mixed one at the end, so that the rounds cannot be run backwards.',
  SIMD: 'Single instruction, multiple data: one instruction works on a vector of several words, each in its own lane.',
  LFSR: 'Linear feedback shift register: a row of cells that moves along by one at each tick. The new cell is an XOR of old ones, called taps. It takes very long to repeat, but alone it is easy to predict.',
  FSM: 'Finite state machine: a few more registers (R1, R2…), updated in ways that XOR cannot describe. It hides the LFSR.',
  α: 'Alpha, a fixed element of GF(2³²), an arithmetic on words in which adding is XOR. To multiply by α, shift left by a byte, and XOR in a word that depends on the byte that fell off. α⁻¹ undoes that.',
  'α and β':
    'Alpha and beta, fixed elements of GF(2¹⁶), an arithmetic on cells in which adding is XOR. To multiply by one, shift left by a bit, and XOR in a constant if a 1 fell off. α⁻¹ and β⁻¹ shift right.',
  'S-box': 'Substitution box: a fixed rule that replaces a few bits with others.',
  'AES round':
    'One round of the Advanced Encryption Standard, which scrambles 16 bytes. Most processors do it in one instruction.',
  GCM: 'Galois/counter mode: it adds a tag, made by the keyed hash GHASH, so that a changed ciphertext is refused.',
  Tag: 'A checksum of the ciphertext that only someone with the key can make. The receiver refuses a message whose tag is wrong.',
  Poly1305:
    'The tag that goes with ChaCha20. It reads the message as a polynomial, and evaluates that at a secret number r.',
  'mod p': 'The remainder after dividing by p, here the prime 2¹³⁰ − 5.',
  Chunk: 'A piece of a long message with a tag of its own, so that it can be checked before the rest arrives.',
  'Cache line':
    'A processor fetches memory in lines of 64 bytes, and keeps recent ones in its cache, where they are quicker to read.',
  'Constant time':
    'Code whose branches and addresses do not depend on secrets, so that its timing says nothing of them.',
  Mask: 'A word of all ones or all zeros. AND with it keeps a value or drops it, with no branch.',
  Cycle: 'One beat of the circuit’s clock.',
  Register: 'Storage that holds its value through a cycle, and takes a new one at its end.',
  Multiplexer: 'A switch that passes on one of its inputs.',
  Handshake: 'The sender raises “valid”, and the receiver “ready”. Data crosses in a cycle where both are high.',
  FPGA: 'Field-programmable gate array: a chip of small logic cells and wires that can be set up as any circuit. Placing picks the cells, and routing picks the wires.',
  LUT: 'Lookup table: an FPGA’s logic cell, which computes any function of a few bits. A circuit’s size is counted in them.',
  Pipeline: 'A circuit cut into stages by registers. In each cycle, every stage works on a different piece of data.',
  age: 'A file format and a command for encryption. It uses ChaCha20 and Poly1305, in chunks of 64 KiB.',
  scrypt: 'Turns a passphrase into a key. It is slow on purpose, so that guessing is slow too.',
} as const;

export type Term = keyof typeof TERMS;
