// Times C libraries for the benchmark, a line at a time:
//   prepare NAME PACKETS KEY IV DATA   runs once; answers with a number for this trial, and its output (all in hex).
//                                      Each packet is a copy of DATA, with its index XORed into IV's last byte
//   time NUMBER RUNS                   answers with the milliseconds taken
//   clock                              answers with the core's frequency in GHz
#include <cryptopp/sosemanuk.h>
#include <sodium.h>

#include <chrono>
#include <functional>
#include <iostream>
#include <map>
#include <memory>

#include "../../test/native/ipsec.h"

using Peer = std::function<void(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data)>;

static void aesCtr(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data) {
  alignas(16) uint32_t forward[60], inverse[60];
  if (key.size() == 16) {
    IMB_AES_KEYEXP_128(ipsec::manager(), key.data(), forward, inverse);
  } else {
    IMB_AES_KEYEXP_256(ipsec::manager(), key.data(), forward, inverse);
  }
  ipsec::job(IMB_CIPHER_CNTR, out, forward, key.size(), iv, data);
  ipsec::submit();
}

// The first call sets the key up, and so does every call unless `keeps_key`. A run has only one key.
template <bool keeps_key> static void aes256Gcm(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data) {
  alignas(64) static gcm_key_data expanded;
  static bool has_key = false;
  gcm_context_data context;
  if (!has_key) IMB_AES256_GCM_PRE(ipsec::manager(), key.data(), &expanded);
  has_key = keeps_key;
  IMB_AES256_GCM_ENC(ipsec::manager(), &expanded, &context, out, data.data(), data.size(), iv.data(), nullptr, 0,
                     out + data.size(), 16);
}

// The library takes at most 8,188 bytes of ZUC at once, so a longer message is timed as pieces of 4 KiB.
static void zuc(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data) {
  for (size_t at = 0; at < data.size(); at += 4096) {
    IMB_ZUC_EEA3_1_BUFFER(ipsec::manager(), key.data(), iv.data(), &data[at], out + at,
                          std::min<size_t>(4096, data.size() - at));
  }
}

static void snow3g(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data) {
  snow3g_key_schedule_t schedule;
  IMB_SNOW3G_INIT_KEY_SCHED(ipsec::manager(), key.data(), &schedule);
  IMB_SNOW3G_F8_1_BUFFER(ipsec::manager(), &schedule, iv.data(), data.data(), out, data.size());
}

static void snowVGcm(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data) {
  ipsec::snowVGcm(out, key, iv, data, {});
}

static void nea2(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data) {
  ipsec::nea2(out, key, iv, data, 8 * data.size());
}

static void sosemanuk(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data) {
  CryptoPP::Sosemanuk::Encryption(key.data(), key.size(), iv.data()).ProcessData(out, data.data(), data.size());
}

template <auto encrypt> static void sodiumAead(uint8_t *out, const Bytes &key, const Bytes &iv, const Bytes &data) {
  encrypt(out, nullptr, data.data(), data.size(), nullptr, 0, nullptr, iv.data(), key.data());
}

static const std::map<std::string, Peer> peers = {
    {"aes-ctr", aesCtr},
    {"aes-256-gcm", aes256Gcm<false>},
    {"keyed-aes-256-gcm", aes256Gcm<true>},
    {"snow-v", ipsec::snowV},
    {"snow-v-gcm", snowVGcm},
    {"nea2", nea2},
    {"zuc", zuc},
    {"snow-3g", snow3g},
    {"sosemanuk", sosemanuk},
    {"aegis128l", sodiumAead<crypto_aead_aegis128l_encrypt>},
    {"aegis256", sodiumAead<crypto_aead_aegis256_encrypt>},
};

template <class Work> static double milliseconds(Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

// A chain of multiplications, which take three cycles each on every recent x86-64 core.
static double gigahertz() {
  double best = 1e9;
  for (int sample = 0; sample < 200; sample++) {
    best = std::min(best, milliseconds([] {
                      uint64_t value = 3;
                      for (int i = 0; i < 1000000; i++) asm volatile("imul %0, %0" : "+r"(value));
                    }));
  }
  return 3 / best;
}

int main() {
  if (sodium_init() < 0) return 1;
  std::ios::sync_with_stdio(false);
  std::vector<std::function<void()>> trials;
  for (std::string command; std::cin >> command; std::cout << std::endl) {
    if (command == "prepare") {
      std::string name, key, iv, data;
      size_t packets;
      std::cin >> name >> packets >> key >> iv >> data;
      size_t stride = data.size() / 2 + (name.ends_with("gcm") ? 16 : name.starts_with("aegis") ? 32 : 0);
      auto out = std::make_shared<Bytes>(packets * stride);
      std::vector<Bytes> ivs(packets, fromHex(iv)), texts(packets, fromHex(data));
      for (size_t i = 0; i < packets; i++) ivs[i].back() ^= i;
      trials.push_back([=, peer = peers.at(name), key = fromHex(key)] {
        for (size_t i = 0; i < packets; i++) peer(out->data() + i * stride, key, ivs[i], texts[i]);
      });
      trials.back()();
      std::cout << trials.size() - 1 << ' ' << toHex(*out);
    } else if (command == "time") {
      size_t number, runs;
      std::cin >> number >> runs;
      std::cout << milliseconds([&] {
        for (size_t i = 0; i < runs; i++) trials.at(number)();
      });
    } else {
      std::cout << gigahertz();
    }
  }
}
