// Outside libraries as a filter: each line is a function's name and its arguments in hex ("-" if
// empty), and each answer is a line of hex. Numbers are big-endian.
#include <cryptopp/algparam.h>
#include <cryptopp/chacha.h>
#include <cryptopp/donna.h>
#include <cryptopp/salsa.h>
#include <cryptopp/sosemanuk.h>
#include <sodium.h>

#include <functional>
#include <iostream>
#include <map>
#include <sstream>
#include <vector>

#include "hex.h"
#include "ipsec.h"

using Arguments = std::vector<Bytes>;

static uint64_t number(const Bytes &bytes) {
  uint64_t value = 0;
  for (uint8_t byte : bytes) value = value << 8 | byte;
  return value;
}

// Takes a key, nonce, data, round count and first block.
template <class Cipher> static Bytes seekable(const Arguments &a) {
  using namespace CryptoPP;
  typename Cipher::Encryption cipher;
  cipher.SetKey(
      a[0].data(), a[0].size(),
      MakeParameters(Name::IV(), ConstByteArrayParameter(a[1].data(), a[1].size()))(Name::Rounds(), int(number(a[3]))));
  cipher.Seek(64 * number(a[4]));
  Bytes out(a[2].size());
  cipher.ProcessData(out.data(), a[2].data(), out.size());
  return out;
}

// Takes a key, a header, the first counter, then a tag, a plaintext and aad for each message.
// The tag 256 is a manual rekeying instead.
static Bytes secretstreamPush(const Arguments &a) {
  crypto_secretstream_xchacha20poly1305_state state;
  crypto_secretstream_xchacha20poly1305_init_pull(&state, a[1].data(), a[0].data());
  for (int i = 0; i < 4; i++) state.nonce[i] = uint8_t(number(a[2]) >> 8 * i);
  Bytes out;
  for (size_t i = 3; i < a.size(); i += 3) {
    if (number(a[i]) == 256) {
      crypto_secretstream_xchacha20poly1305_rekey(&state);
      continue;
    }
    size_t at = out.size(), length = a[i + 1].size();
    out.resize(at + length + 17);
    crypto_secretstream_xchacha20poly1305_push(&state, &out[at], nullptr, a[i + 1].data(), length, a[i + 2].data(),
                                               a[i + 2].size(), uint8_t(number(a[i])));
  }
  return out;
}

// Takes a key, a chunk size, a whole stream and aad. Gives the plaintext, then every tag.
static Bytes secretstreamPull(const Arguments &a) {
  crypto_secretstream_xchacha20poly1305_state state;
  crypto_secretstream_xchacha20poly1305_init_pull(&state, a[2].data(), a[0].data());
  Bytes out, tags;
  for (size_t at = 24, length; at < a[2].size(); at += length) {
    length = std::min<size_t>(number(a[1]) + 17, a[2].size() - at);
    Bytes plaintext(length);
    if (crypto_secretstream_xchacha20poly1305_pull(&state, plaintext.data(), nullptr, &tags.emplace_back(), &a[2][at],
                                                   length, a[3].data(), a[3].size()) != 0)
      throw std::runtime_error("libsodium refused a message");
    out.insert(out.end(), plaintext.begin(), plaintext.end() - 17);
  }
  out.insert(out.end(), tags.begin(), tags.end());
  return out;
}

static void require(int status) {
  if (status != 0) throw std::runtime_error("libsodium refused a case");
}

// Takes a password, a salt, the key's length, KiB and passes.
static Bytes argon2id(const Arguments &a) {
  Bytes out(number(a[2]));
  std::string password(a[0].begin(), a[0].end());
  require(crypto_pwhash(out.data(), out.size(), password.data(), password.size(), a[1].data(), number(a[4]),
                        1024 * number(a[3]), crypto_pwhash_ALG_ARGON2ID13));
  return out;
}

// Takes data, the digest's length, a key, a salt and a personalization. The last three may be empty.
static Bytes blake2b(const Arguments &a) {
  auto orNull = [](const Bytes &bytes) { return bytes.empty() ? nullptr : bytes.data(); };
  Bytes out(number(a[1]));
  require(crypto_generichash_blake2b_salt_personal(out.data(), out.size(), a[0].data(), a[0].size(), a[2].data(),
                                                   a[2].size(), orNull(a[3]), orNull(a[4])));
  return out;
}

// Takes a secret key, a public key, a nonce and data. Gives the shared key, then the box.
static Bytes box(const Arguments &a) {
  Bytes out(32 + 16 + a[3].size());
  require(crypto_box_beforenm(out.data(), a[1].data(), a[0].data()));
  require(crypto_box_easy(&out[32], a[3].data(), a[3].size(), a[2].data(), a[1].data(), a[0].data()));
  return out;
}

// Takes a public key and data.
static Bytes boxSeal(const Arguments &a) {
  Bytes out(48 + a[1].size());
  require(crypto_box_seal(out.data(), a[1].data(), a[1].size(), a[0].data()));
  return out;
}

// Takes a secret key and a sealed box.
static Bytes boxSealOpen(const Arguments &a) {
  Bytes publicKey(32), out(a[1].size() - 48);
  require(crypto_scalarmult_base(publicKey.data(), a[0].data()));
  require(crypto_box_seal_open(out.data(), a[1].data(), a[1].size(), publicKey.data(), a[0].data()));
  return out;
}

// Takes a key, a nonce, data and aad.
template <auto encrypt, size_t tagBytes> static Bytes sodiumAead(const Arguments &a) {
  Bytes out(a[2].size() + tagBytes);
  require(encrypt(out.data(), nullptr, a[2].data(), a[2].size(), a[3].data(), a[3].size(), nullptr, a[1].data(),
                  a[0].data()));
  return out;
}

static const std::map<std::string, std::function<Bytes(const Arguments &)>> functions = {
    {"sodium.secretstreamPush", secretstreamPush},
    {"sodium.secretstreamPull", secretstreamPull},
    {"sodium.argon2id", argon2id},
    {"sodium.blake2b", blake2b},
    {"sodium.box", box},
    {"sodium.boxSeal", boxSeal},
    {"sodium.boxSealOpen", boxSealOpen},
    {"cryptopp.chacha", seekable<CryptoPP::ChaCha>},
    {"cryptopp.salsa", seekable<CryptoPP::Salsa20>},
    {"cryptopp.xsalsa", seekable<CryptoPP::XSalsa20>},
    {"cryptopp.sosemanuk",
     [](const Arguments &a) {
       Bytes out(a[2].size());
       CryptoPP::Sosemanuk::Encryption(a[0].data(), a[0].size(), a[1].data())
           .ProcessData(out.data(), a[2].data(), out.size());
       return out;
     }},
    {"cryptopp.x25519",
     [](const Arguments &a) {
       Bytes out(32);
       CryptoPP::Donna::curve25519_mult(out.data(), a[0].data(), a[1].data());
       return out;
     }},
    // A refusal is all zeros.
    {"sodium.x25519",
     [](const Arguments &a) {
       Bytes out(32);
       return crypto_scalarmult(out.data(), a[0].data(), a[1].data()) == 0 ? out : Bytes(32);
     }},
    {"sodium.secretbox",
     [](const Arguments &a) {
       Bytes out(a[2].size() + 16);
       crypto_secretbox_easy(out.data(), a[2].data(), a[2].size(), a[1].data(), a[0].data());
       return out;
     }},
    {"ipsec.snowV",
     [](const Arguments &a) {
       Bytes out(a[2].size());
       ipsec::snowV(out.data(), a[0], a[1], a[2]);
       return out;
     }},
    {"ipsec.snowVGcm",
     [](const Arguments &a) {
       Bytes out(a[2].size() + 16);
       ipsec::snowVGcm(out.data(), a[0], a[1], a[2], a[3]);
       return out;
     }},
    {"ipsec.nea2",
     [](const Arguments &a) {
       Bytes out(a[2].size());
       ipsec::nea2(out.data(), a[0], a[1], a[2], number(a[3]));
       return out;
     }},
    {"ipsec.nia2",
     [](const Arguments &a) {
       Bytes out(4);
       ipsec::nia2(out.data(), a[0], a[1], a[2], number(a[3]));
       return out;
     }},
    {"sodium.xchacha20",
     [](const Arguments &a) {
       Bytes out(a[2].size());
       crypto_stream_xchacha20_xor_ic(out.data(), a[2].data(), out.size(), a[1].data(), number(a[3]), a[0].data());
       return out;
     }},
    {"sodium.poly1305",
     [](const Arguments &a) {
       Bytes out(16);
       crypto_onetimeauth_poly1305(out.data(), a[1].data(), a[1].size(), a[0].data());
       return out;
     }},
    {"sodium.xchacha20poly1305", sodiumAead<crypto_aead_xchacha20poly1305_ietf_encrypt, 16>},
    {"sodium.aegis128l", sodiumAead<crypto_aead_aegis128l_encrypt, 32>},
    {"sodium.aegis256", sodiumAead<crypto_aead_aegis256_encrypt, 32>},
};

int main() {
  if (sodium_init() < 0) return 1;
  std::ios::sync_with_stdio(false);
  for (std::string line, name; std::getline(std::cin, line);) {
    std::istringstream words(line);
    words >> name;
    Arguments arguments;
    for (std::string word; words >> word;) arguments.push_back(fromHex(word));
    std::cout << toHex(functions.at(name)(arguments)) << '\n';
  }
}
