#pragma once

#include <cstdint>
#include <string>
#include <vector>

using Bytes = std::vector<uint8_t>;

// "-" is empty. The result always has an address, which C libraries may insist on.
inline Bytes fromHex(const std::string &text) {
  auto digit = [](char c) { return c <= '9' ? c - '0' : c - 'a' + 10; };
  Bytes bytes;
  bytes.reserve(text.size() / 2 + 1);
  for (size_t i = 0; i + 1 < text.size(); i += 2) bytes.push_back(digit(text[i]) << 4 | digit(text[i + 1]));
  return bytes;
}

inline std::string toHex(const Bytes &bytes) {
  std::string text;
  for (uint8_t byte : bytes) text += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return text;
}
