#include "io/net/pinned_client.h"

#include <array>
#include <charconv>
#include <memory>

#include <netdb.h>
#include <netinet/in.h>
#include <openssl/ssl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/limits.h"
#include "io/net/addresses.h"
#include "io/net/certificate.h"

namespace roomtone {
namespace {

constexpr std::chrono::seconds greeting_time{10};
constexpr std::size_t longest_answer = 16 * limits::unsent_bytes;

/// On Linux it holds for `connect` too.
void set_patience(int socket, std::chrono::seconds patience) {
    const timeval time{patience.count(), 0};
    for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
        setsockopt(socket, SOL_SOCKET, option, &time, sizeof time);
    }
}

/// Gives the address that answered. `tls` owns the socket.
Result<std::string> connect_to(const PinnedHost& host, SSL* tls) {
    const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int error =
            getaddrinfo(host.name.c_str(), std::to_string(host.port).c_str(), &wanted, &found)) {
        return failure("cannot find {}: {}", host.name, gai_strerror(error));
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> addresses(found, freeaddrinfo);
    for (const addrinfo* each = found; each; each = each->ai_next) {
        const int stream = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        BIO* const owner = BIO_new_socket(stream, BIO_CLOSE);
        SSL_set_bio(tls, owner, owner);
        set_patience(stream, greeting_time);
        if (connect(stream, each->ai_addr, each->ai_addrlen) == 0) {
            return dotted(
                Address{ntohl(reinterpret_cast<const sockaddr_in*>(each->ai_addr)->sin_addr.s_addr)});
        }
    }
    return failure(
        "no daemon answers at {}:{} ({}); there it needs --remote, or `remote = true` in its machine file, "
        "and a firewall must pass that port",
        host.name, host.port, std::generic_category().message(errno == EINPROGRESS ? ETIMEDOUT : errno));
}

/// The daemon states the length of every answer.
std::optional<std::string> read_body(SSL* tls) {
    constexpr std::string_view length_header = "\r\nContent-Length: ";
    std::string text;
    const auto read_more = [&] {
        std::array<char, 16'384> bytes{};
        std::size_t size = 0;
        const bool good = SSL_read_ex(tls, bytes.data(), bytes.size(), &size) == 1;
        text.append(bytes.data(), size);
        return good && text.size() <= longest_answer;
    };
    std::size_t head = 0;
    while ((head = text.find("\r\n\r\n")) == std::string::npos) {
        if (!read_more()) {
            return std::nullopt;
        }
    }
    const std::size_t stated = text.find(length_header);
    if (stated > head) {
        return std::nullopt;
    }
    std::size_t length = 0;
    std::from_chars(text.data() + stated + length_header.size(), text.data() + head, length);
    text.erase(0, head + 4);
    while (text.size() < length) {
        if (!read_more()) {
            return std::nullopt;
        }
    }
    return text;
}

}  // namespace

Result<std::string> post_to(const PinnedHost& host, std::string_view json, std::chrono::seconds patience) {
    const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_client_method()),
                                                                    SSL_CTX_free);
    const std::unique_ptr<SSL, decltype(&SSL_free)> owned(SSL_new(context.get()), SSL_free);
    SSL* const tls = owned.get();
    if (!tls || SSL_set_min_proto_version(tls, TLS1_2_VERSION) != 1) {
        return failure("OpenSSL cannot start TLS");
    }
    auto address = connect_to(host, tls);
    if (!address) {
        return address;
    }
    if (SSL_connect(tls) != 1) {
        return failure(
            "{}:{} does not speak TLS; give the web port, and on the daemon's own machine leave out --host",
            host.name, host.port);
    }
    // The handshake has proved that the host holds this certificate's key. No authority comes into it.
    if (fingerprint_of(SSL_get0_peer_certificate(tls)) != host.fingerprint) {
        return failure(
            "the certificate of {}:{} has another fingerprint, so nothing was sent; "
            "`roomtone ctl pair` on the daemon's machine says how to pair again",
            host.name, host.port);
    }

    // The daemon may not know the name that this machine calls it by.
    const std::string request =
        fmt::format("POST /message HTTP/1.1\r\nHost: {}:{}\r\nContent-Length: {}\r\n\r\n{}", *address,
                    host.port, json.size(), json);
    set_patience(SSL_get_fd(tls), patience);
    std::size_t written = 0;
    auto body =
        SSL_write_ex(tls, request.data(), request.size(), &written) == 1 ? read_body(tls) : std::nullopt;
    if (!body) {
        return failure("{}:{} gave no whole answer", host.name, host.port);
    }
    return std::move(*body);
}

}  // namespace roomtone
