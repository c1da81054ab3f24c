#include "support/hash.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <array>

namespace edgemill {

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr);
}

Sha256& Sha256::Add(std::span<const std::byte> bytes) {
  EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size());
  return *this;
}

Sha256& Sha256::AddField(std::string_view text) {
  const uint64_t length = text.size();
  return Add(std::as_bytes(std::span(&length, 1))).Add(std::as_bytes(std::span(text)));
}

std::string Sha256::Finish() {
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string HashOfFile(std::string_view contents) { return Sha256().Add(std::as_bytes(std::span(contents))).Finish(); }

}  // namespace edgemill
