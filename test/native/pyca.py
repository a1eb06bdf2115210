"""pyca/cryptography's Cobblestone as a filter, in oracle.cpp's line format: key, context, data."""

import sys

from cryptography import cobblestone

ROLES = {"pyca.seal": "Encryptor", "pyca.open": "Decryptor"}

for line in sys.stdin:
    name, *words = line.split()
    key, context, data = (bytes.fromhex(word.strip("-")) for word in words)
    cipher = getattr(cobblestone, f"Cobblestone{8 * len(key)}{ROLES[name]}")(key, context)
    print((cipher.update(data) + cipher.finalize()).hex())
