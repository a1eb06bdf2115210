"""SOSEMANUK as a student might write it, on its authors' second key and IV.

Usage: sosemanuk.py STYLE MISTAKE...  Each mistake's output ends with a form feed.
"""
import struct
import sys

KEY = bytes.fromhex('00112233445566778899aabbccddeeff')
IV = bytes.fromhex('8899aabbccddeeff0011223344556677')
MASK = 0xffffffff
SBOXES = ('38f1a65bed42709c fc27905a1be86d34 86793cafd1e40b52 0fb8c963d124a75e '
          '1f83c0b6254a9e7d f52b4a9c03e8d671 72c5846be91fd3a0 1df0e82b74ca9356').split()


def rotate(word, count):
    return (word << count | word >> 32 - count) & MASK


def substitute(box, words):
    nibbles = [int(SBOXES[box][sum((words[i] >> bit & 1) << i for i in range(4))], 16) for bit in range(32)]
    return [sum((nibbles[bit] >> i & 1) << bit for bit in range(32)) for i in range(4)]


def xor(x, y):
    return [p ^ q for p, q in zip(x, y)]


def spread(byte, exponents):
    products = [byte]
    for _ in range(max(exponents)):
        products.append(products[-1] << 1 ^ (0x1a9 if products[-1] & 0x80 else 0))
    return int.from_bytes(bytes(products[exponent] for exponent in exponents), 'big')


def set_up(key, x):
    w = key + [1, 0, 0, 0]
    for i in range(100):
        w.append(rotate(w[-8] ^ w[-5] ^ w[-3] ^ w[-1] ^ 0x9e3779b9 ^ i, 11))
    subkeys = [substitute((3 - j) % 8, w[8 + 4 * j:]) for j in range(25)]
    blocks = []
    for r in range(24):
        a, b, c, d = substitute(r % 8, xor(x, subkeys[r]))
        a, c = rotate(a, 13), rotate(c, 3)
        b, d = rotate(b ^ a ^ c, 1), rotate(d ^ c ^ a << 3 & MASK, 7)
        x = [rotate(a ^ b ^ d, 5), b, rotate(c ^ d ^ b << 7 & MASK, 22), d]
        blocks.append(x)
    r1, s4, r2, s5 = blocks[17]
    return xor(x, subkeys[24])[::-1] + [s4, s5] + blocks[11][::-1], r1, r2


def run(style, mistake):
    order = '>4I' if mistake == 'reads-big-endian' else '<4I'
    s, r1, r2 = set_up(list(struct.unpack(order, KEY)), struct.unpack(order, IV))
    stream = b''
    for block in range(3):
        f, v = [], []
        for t in range(4):
            chosen = s[1] ^ (s[8] if r1 & 1 and mistake != 'never-chooses' else 0)
            r1, r2 = r2 + chosen & MASK, rotate(r1 * 0x54655307 & MASK, 25 if mistake == 'rotates-right' else 7)
            f.append(s[9] + r1 & MASK ^ r2)
            v.append(s[0])
            times = s[0] << 8 & MASK ^ spread(s[0] >> 24, (23, 245, 48, 239))
            s = s[1:] + [s[9] ^ times ^ s[3] >> 8 ^ spread(s[3] & 255, (16, 39, 6, 64))]
            if style == 'steps':
                print(f't={4 * block + t} R1={r1:08X} R2={r2:08X} f={f[-1]:08X}')
            if style == 'lists':
                print(s)
        z = struct.pack('>4I' if mistake == 'writes-big-endian' else '<4I', *xor(substitute(2, f), v))
        stream += z
        if style == 'steps':
            print(f'Output block {block}:', z.hex(' ').upper())
    if style != 'steps':
        print(list(stream) if style == 'lists' else stream.hex())


for name in sys.argv[2:]:
    run(sys.argv[1], name)
    print(end='\f')
