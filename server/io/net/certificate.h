#pragma once

#include <string>

#include <openssl/types.h>

#include "core/base/result.h"

namespace roomtone {

/// A new key, and a certificate for `host_name` that is signed with it, in PEM.
[[nodiscard]] Result<std::string> make_certificate(const std::string& host_name);

/// SHA-256, as pairs of hex digits with colons between, which is how browsers show it.
[[nodiscard]] Result<std::string> fingerprint_of(const X509* certificate);
[[nodiscard]] Result<std::string> fingerprint_of_pem(const std::string& pem);

/// Only the certificate, of PEM text that holds one.
[[nodiscard]] std::string without_key(const std::string& pem);

}  // namespace roomtone
