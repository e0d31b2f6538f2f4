#include "io/net/credentials.h"

#include <set>

#include "core/base/text.h"
#include "io/net/addresses.h"
#include "io/net/certificate.h"
#include "io/net/private_files.h"
#include "io/net/tokens.h"
#include "io/net/user_folders.h"

namespace roomtone {

std::filesystem::path Credentials::folder() {
    return state_folder() / "remote";
}

Result<Credentials> Credentials::keep() {
    const std::filesystem::path certificate = folder() / "certificate.pem";
    const auto pem = keep_private(certificate, [] { return make_certificate(own_name()); });
    const auto tuning = keep_token(folder() / "tuning-token");
    const auto game = keep_token(folder() / "game-token");
    const auto monitoring = keep_token(folder() / "monitoring-token");
    for (const auto* const part : {&pem, &tuning, &game, &monitoring}) {
        if (!*part) {
            return failure(*part);
        }
    }
    const auto fingerprint = fingerprint_of_pem(*pem);
    if (!fingerprint || std::set<std::string>{"", *tuning, *game, *monitoring}.size() < 4) {
        return failure("{} does not hold a certificate and three different tokens; remove it, and pair again",
                       in_quotes(folder().string()));
    }
    Credentials kept{certificate, *fingerprint, *tuning, *game, *monitoring, folder() / "roomtone.crt"};
    const std::string public_part = without_key(*pem);
    if (read_private(kept.public_certificate) == public_part) {
        return kept;
    }
    return replace_private(kept.public_certificate, public_part).transform([&] { return Credentials(kept); });
}

std::string pairing_link(const std::string& host, std::uint32_t web_port, const std::string& token) {
    return fmt::format("https://{}:{}/#token={}", host, web_port, token);
}

}  // namespace roomtone
