#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace edgemill {

class Sha256 {
 public:
  Sha256();

  Sha256& Add(std::span<const std::byte> bytes);
  // Adds the text after its length, so that no two sequences of fields hash alike.
  Sha256& AddField(std::string_view text);
  // Ends the hash and returns it as 64 hexadecimal digits.
  std::string Finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

// As sha256sum gives it.
std::string HashOfFile(std::string_view contents);

}  // namespace edgemill
