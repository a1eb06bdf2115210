"""ChaCha20 as a student might write it, on the inputs of RFC 8439, 2.3.2.

Usage: chacha.py STYLE MISTAKE...  Each mistake's output ends with a form feed.
"""
import struct
import sys

KEY = bytes(range(32))
NONCE = bytes.fromhex('000000090000004a00000000')

# How each style prints a state, and how it prints the keystream.
STYLES = {
    'lists': (print, lambda stream: print(list(stream))),
    'hex-strings': (lambda state: print([hex(word) for word in state]), lambda stream: print(stream.hex())),
    'f-strings': (lambda state: print('state =', ' '.join(f'{word:08X}' for word in state)), print),
    'enumerated': (
        lambda state: print(*(f'{i} {word}' for i, word in enumerate(state)), sep='\n'),
        lambda stream: print('keystream:', stream.hex(':')),
    ),
    'dictionary': (lambda state: print(dict(enumerate(state))), lambda stream: print(bytearray(stream))),
    'keystream-only': (lambda state: None, lambda stream: print('key', KEY.hex(), '\nstream', stream.hex(' ', 2))),
}


def block(counter, mistake, show):
    mask = -1 if mistake in ('no-mask', 'no-sum-mask') else 0xffffffff
    rotation_mask = -1 if mistake in ('no-mask', 'no-rotation-mask') else 0xffffffff

    def rotate(word, count):
        count = {'rotation': 13 if count == 12 else count, 'rotates-right': 32 - count}.get(mistake, count)
        return (word << count | word >> 32 - count) & rotation_mask

    def quarter_round(x, a, b, c, d):
        for first, second in (16, 12), (8, 7):
            x[a] = x[a] + x[b] & mask
            x[d] = rotate(x[d] ^ x[a], first)
            x[c] = x[c] + x[d] & mask
            x[b] = rotate(x[b] ^ x[c], second)

    order = '>' if mistake == 'reads-big-endian' else '<'
    initial = [*struct.unpack('<4I', b'expand 32-byte k'), *struct.unpack(order + '8I', KEY)]
    initial += [counter, *struct.unpack(order + '3I', NONCE)]
    show(initial)
    state = initial if mistake == 'no-copy' else initial[:]
    for _ in range(20 if mistake == 'rounds' else 10):
        for turn in 0, 1:
            for i in range(4):
                quarter_round(state, *(4 * row + (i + turn * row) % 4 for row in range(4)))
        show(state)
    if mistake != 'no-feed-forward':
        state = [x + y & 0xffffffff for x, y in zip(state, initial)]
    show(state)
    return struct.pack('>16I' if mistake == 'writes-big-endian' else '<16I', *state)


show_state, show_stream = STYLES[sys.argv[1]]
for mistake in sys.argv[2:]:
    first = 0 if mistake == 'first-counter' else 1
    counters = first, first if mistake == 'stuck-counter' else first + 1
    show_stream(b''.join(block(counter, mistake, show_state) for counter in counters))
    print(end='\f')
