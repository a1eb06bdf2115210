"""pyca/cryptography, pyaegis and argon2-cffi as a filter, in oracle.cpp's line format."""

import sys
from functools import partial

import argon2
from cryptography import cobblestone
from cryptography.hazmat.primitives import cmac, hpke
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers import aead, algorithms
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from pyaegis import Aegis128L, Aegis256


def chunked(role, key, context, data):
    cipher = getattr(cobblestone, f"Cobblestone{8 * len(key)}{role}")(key, context)
    return cipher.update(data) + cipher.finalize()


def argon2id(password, salt, secret, aad, *numbers):
    """This one is OpenSSL's."""
    length, memory_kib, passes, lanes = (int.from_bytes(number, "big") for number in numbers)
    cost = {"memory_cost": memory_kib, "iterations": passes, "lanes": lanes}
    return Argon2id(salt=salt, length=length, secret=secret, ad=aad, **cost).derive(password)


def open_hpke_p256(secret_key, info, sealed):
    suite = hpke.Suite(hpke.KEM.P256, hpke.KDF.HKDF_SHA256, hpke.AEAD.CHACHA20_POLY1305)
    return suite.decrypt(sealed, ec.derive_private_key(int.from_bytes(secret_key, "big"), ec.SECP256R1()), info=info)


def aegis(cipher, key, nonce, data, aad):
    return bytes(cipher(tag_size=16).encrypt(key, nonce, data, aad))


def aes_cmac(key, data):
    mac = cmac.CMAC(algorithms.AES(key))
    mac.update(data)
    return mac.finalize()


def argon2_raw(password, salt, *numbers):
    """This one is the reference code's."""
    kind, version, length, memory_kib, passes, lanes = (int.from_bytes(number, "big") for number in numbers)
    return argon2.low_level.hash_secret_raw(password, salt, passes, memory_kib, lanes, length, argon2.Type(kind), version)


def argon2_string(password, *numbers):
    kind, length, memory_kib, passes, lanes = (int.from_bytes(number, "big") for number in numbers)
    return argon2.PasswordHasher(passes, memory_kib, lanes, length, type=argon2.Type(kind)).hash(password).encode()


def argon2_verify(stored, password):
    try:
        return bytes([argon2.PasswordHasher().verify(stored, password)])
    except argon2.exceptions.VerifyMismatchError:
        return bytes([False])


FUNCTIONS = {
    "pycffi.argon2": argon2_raw,
    "pycffi.hash": argon2_string,
    "pycffi.verify": argon2_verify,
    "pyca.aesCmac": aes_cmac,
    "pyca.aesGcmSiv": lambda key, nonce, data, aad: aead.AESGCMSIV(key).encrypt(nonce, data, aad),
    "pyca.aesSiv": lambda key, data, *aad: aead.AESSIV(key).encrypt(data, list(aad)),
    "pyaegis.aegis128l": partial(aegis, Aegis128L),
    "pyaegis.aegis256": partial(aegis, Aegis256),
    "pyca.seal": partial(chunked, "Encryptor"),
    "pyca.open": partial(chunked, "Decryptor"),
    "pyca.argon2id": argon2id,
    "pyca.hpkeP256": open_hpke_p256,
}

for line in sys.stdin:
    name, *words = line.split()
    print(FUNCTIONS[name](*(bytes.fromhex(word.strip("-")) for word in words)).hex())
