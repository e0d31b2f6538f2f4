#include "io/net/certificate.h"

#include <array>
#include <memory>

#include <fmt/format.h>
#include <openssl/pem.h>
#include <openssl/sha.h>
#include <openssl/x509v3.h>

namespace roomtone {
namespace {

/// It is trusted by its fingerprint, so an end would only undo every pairing.
constexpr int lifetime_days = 30 * 365;

bool name(X509* certificate, const std::string& host_name) {
    X509_NAME* const subject = X509_get_subject_name(certificate);
    const auto* const common_name = reinterpret_cast<const unsigned char*>("Roomtone");
    const std::unique_ptr<X509_EXTENSION, decltype(&X509_EXTENSION_free)> other_name(
        X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, ("DNS:" + host_name).c_str()),
        X509_EXTENSION_free);
    return X509_NAME_add_entry_by_NID(subject, NID_commonName, MBSTRING_ASC, common_name, -1, -1, 0) == 1 &&
           X509_set_issuer_name(certificate, subject) == 1 && other_name &&
           X509_add_ext(certificate, other_name.get(), -1) == 1;
}

/// At random, since Firefox refuses a second certificate with the same issuer and number.
bool number(X509* certificate) {
    const std::unique_ptr<BIGNUM, decltype(&BN_free)> serial(BN_new(), BN_free);
    return serial && BN_rand(serial.get(), 127, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) == 1 &&
           BN_to_ASN1_INTEGER(serial.get(), X509_get_serialNumber(certificate)) != nullptr;
}

std::unique_ptr<X509, decltype(&X509_free)> certificate_in(const std::string& pem) {
    const std::unique_ptr<BIO, decltype(&BIO_free)> text(BIO_new_mem_buf(pem.c_str(), -1), BIO_free);
    return {PEM_read_bio_X509(text.get(), nullptr, nullptr, nullptr), X509_free};
}

std::string text_in(BIO* memory) {
    std::string text(BIO_ctrl_pending(memory), '\0');
    BIO_read(memory, text.data(), static_cast<int>(text.size()));
    return text;
}

}  // namespace

Result<std::string> make_certificate(const std::string& host_name) {
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
        EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
    const std::unique_ptr<X509, decltype(&X509_free)> owned(X509_new(), X509_free);
    const std::unique_ptr<BIO, decltype(&BIO_free)> pem(BIO_new(BIO_s_mem()), BIO_free);
    X509* const certificate = owned.get();
    const bool made =
        key && owned && pem && X509_set_version(certificate, X509_VERSION_3) == 1 &&
        name(certificate, host_name) && number(certificate) &&
        X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, nullptr) != nullptr &&
        X509_time_adj_ex(X509_getm_notAfter(certificate), lifetime_days, 0, nullptr) != nullptr &&
        X509_set_pubkey(certificate, key.get()) == 1 && X509_sign(certificate, key.get(), EVP_sha256()) > 0 &&
        PEM_write_bio_X509(pem.get(), certificate) == 1 &&
        PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1;
    if (!made) {
        return failure("OpenSSL cannot make a certificate");
    }
    return text_in(pem.get());
}

Result<std::string> fingerprint_of(const X509* certificate) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    if (!certificate || X509_digest(certificate, EVP_sha256(), digest.data(), nullptr) != 1) {
        return failure("there is no certificate");
    }
    return fmt::format("{:02X}", fmt::join(digest, ":"));
}

Result<std::string> fingerprint_of_pem(const std::string& pem) {
    return fingerprint_of(certificate_in(pem).get());
}

std::string without_key(const std::string& pem) {
    const std::unique_ptr<BIO, decltype(&BIO_free)> written(BIO_new(BIO_s_mem()), BIO_free);
    PEM_write_bio_X509(written.get(), certificate_in(pem).get());
    return text_in(written.get());
}

}  // namespace roomtone
