"""SNOW-V as a student might write it, on the paper's third key and IV.

Usage: snow_v.py STYLE MISTAKE...  Each mistake's output ends with a form feed.
"""
import struct
import sys

KEY = bytes.fromhex('505152535455565758595a5b5c5d5e5f0a1a2a3a4a5a6a7a8a9aaabacadaeafa')
IV = bytes.fromhex('0123456789abcdeffedcba9876543210')


def double(value, top, reduction):
    return value << 1 & 2 * top - 1 ^ (reduction if value & top else 0)


def halve(cell, reduction):
    return cell >> 1 ^ (reduction if cell & 1 else 0)


def make_sbox():
    powers = [1]
    for _ in range(254):
        powers.append(powers[-1] ^ double(powers[-1], 0x80, 0x1b))
    inverses = [0] + [powers[-powers.index(byte)] for byte in range(1, 256)]
    spread = [x ^ x << 1 ^ x << 2 ^ x << 3 ^ x << 4 for x in inverses]
    return [(x ^ x >> 8 ^ 0x63) & 255 for x in spread]


SBOX = make_sbox()


def aes_round(state):
    out = []
    for column in range(4):
        c = [SBOX[state[4 * ((column + row) % 4) + row]] for row in range(4)]
        out += [double(c[r] ^ c[r - 3], 0x80, 0x1b) ^ c[r - 3] ^ c[r - 2] ^ c[r - 1] for r in range(4)]
    return bytes(out)


def xor(x, y):
    return bytes(p ^ q for p, q in zip(x, y))


def add(x, y):
    return struct.pack('<4I', *(p + q & 0xffffffff for p, q in zip(struct.unpack('<4I', x), struct.unpack('<4I', y))))


def run(style, mistake):
    order = '>' if mistake == 'reads-big-endian' else '<'
    a = list(struct.unpack(order + '16H', IV + KEY[:16]))
    b = list(struct.unpack(order + '16H', bytes(16) + KEY[16:]))
    r1 = r2 = r3 = bytes(16)
    key = struct.pack('<16H', *a[8:], *b[8:])
    stream = b''
    for step in range(20):
        z = xor(add(r1, struct.pack('<8H', *b[8:])), r2)
        mixed = add(r2, xor(r3, struct.pack('<8H', *a[:8])))
        sigma = mixed if mistake == 'no-sigma' else b''.join(mixed[i::4] for i in range(4))
        r1, r2, r3 = sigma, aes_round(r1), aes_round(r2)
        for _ in range(8):
            a, b = (
                a[1:] + [b[0] ^ double(a[0], 0x8000, 0x990f) ^ a[1] ^ halve(a[8], 0xcc87)],
                b[1:] + [a[0] ^ double(b[0], 0x8000, 0xc963) ^ b[3] ^ halve(b[8], 0xe4b1)],
            )
        if step < 16:
            a[8:] = [p ^ q for p, q in zip(a[8:], struct.unpack('<8H', z))]
        if step in (14, 15):
            r1 = xor(r1, key[16 * (step - 14):])
        z = z[::-1] if mistake == 'reversed' else z
        stream += z if step >= 16 else b''
        if style == 'outputs':
            print('z =', z.hex(' '))
        if style == 'registers':
            print(f'--- step {step} ---\nA =', *(f'{cell:04x}' for cell in a), '\nB =', b)
            print(f'R1 = {r1.hex()}\nR2 = {r2.hex()}\nR3 = {list(struct.unpack("<4I", r3))}')
    if style != 'outputs':
        print('Key:', KEY.hex(), '\nIV:', list(IV), '\nKeystream:', stream if style == 'bytes' else stream.hex())


for name in sys.argv[2:]:
    run(sys.argv[1], name)
    print(end='\f')
