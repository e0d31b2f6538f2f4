#include "io/net/tokens.h"

#include <array>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include "io/net/private_files.h"
#include "io/net/user_folders.h"

namespace roomtone {
namespace {

namespace fs = std::filesystem;

std::string first_word(const std::string& text) {
    return text.substr(0, text.find_first_of(" \r\n"));
}

Result<std::string> new_token() {
    std::array<unsigned char, 24> secret{};
    if (RAND_bytes(secret.data(), secret.size()) != 1) {
        return failure("the system gives no random numbers");
    }
    return fmt::format("{:02x}\n", fmt::join(secret, ""));
}

}  // namespace

fs::path local_token_file() {
    return runtime_folder() / "token";
}

Result<std::string> read_token(const fs::path& file) {
    return read_private(file).transform(first_word);
}

Result<std::string> keep_token(const fs::path& file) {
    return keep_private(file, new_token).transform(first_word);
}

bool is_token(std::string_view shown, std::string_view token) noexcept {
    return !token.empty() && shown.size() == token.size() &&
           CRYPTO_memcmp(shown.data(), token.data(), token.size()) == 0;
}

}  // namespace roomtone
