#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/base/result.h"

namespace roomtone {

/// What lets other hosts in. All of a user's daemons share them, and they last until they are removed.
struct Credentials {
    /// Makes any that are missing.
    [[nodiscard]] static Result<Credentials> keep();
    [[nodiscard]] static std::filesystem::path folder();

    /// In PEM, with its key.
    std::filesystem::path certificate;
    std::string fingerprint;
    std::string tuning_token;
    std::string game_token;
    /// For the health and metrics pages alone.
    std::string monitoring_token;
    /// The certificate without its key, for others to trust.
    std::filesystem::path public_certificate;
};

[[nodiscard]] std::string pairing_link(const std::string& host, std::uint32_t web_port,
                                       const std::string& token);

}  // namespace roomtone
