#include "app/cli/pairing.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include <unistd.h>

#include "core/base/text.h"
#include "io/net/addresses.h"
#include "io/net/private_files.h"
#include "io/net/user_folders.h"
#include "io/net/web_server.h"

namespace roomtone::cli {
namespace {

Result<PinnedHost> host_in(const std::string& typed) {
    const std::size_t colon = typed.find(':');
    PinnedHost host{folded(typed.substr(0, colon)), default_web_port};
    bool good = !host.name.empty() &&
                host.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") == std::string::npos;
    if (colon != std::string::npos) {
        const char* const end = typed.data() + typed.size();
        const auto [stop, error] = std::from_chars(typed.data() + colon + 1, end, host.port);
        good = good && error == std::errc{} && stop == end;
    }
    if (!good) {
        return failure(
            "--host takes a name or an IPv4 address, and perhaps a web port, such as 192.168.1.20:7461");
    }
    return host;
}

/// In either case, with or without colons.
Result<std::string> fingerprint_in(std::string typed) {
    std::erase(typed, ':');
    if (typed.size() != 64 || typed.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
        return failure(
            "--fingerprint takes the 64 hex digits that `roomtone ctl pair` prints on the daemon's machine");
    }
    std::string fingerprint;
    for (const char digit : typed) {
        fingerprint += fingerprint.size() % 3 == 2 ? ":" : "";
        fingerprint += static_cast<char>(std::toupper(digit));
    }
    return fingerprint;
}

/// Never from the command line, which other users and the shell's history can see.
Result<std::string> ask_for_token() {
    std::string text;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets it.
    if (const char* const given = std::getenv("ROOMTONE_TOKEN")) {
        text = given;
    } else {
        if (isatty(STDIN_FILENO) != 0) {
            std::cerr << "Paste the pairing link: ";
        }
        std::cin >> text;
    }
    text.erase(0, text.rfind('=') + 1);
    if (text.empty() || !std::ranges::all_of(text, [](char each) { return each > ' ' && each <= '~'; })) {
        return failure("give the pairing link, or its token, on standard input or in ROOMTONE_TOKEN");
    }
    return text;
}

std::filesystem::path file_of(const PinnedHost& host) {
    return state_folder() / "paired" / fmt::format("{}:{}", host.name, host.port);
}

}  // namespace

Result<Pairing> Pairing::begin(const std::string& host, const std::string& fingerprint) {
    return host_in(host).and_then([&](PinnedHost pinned) {
        return fingerprint_in(fingerprint)
            .and_then([&](const std::string& tidied) {
                pinned.fingerprint = tidied;
                return ask_for_token();
            })
            .transform([&](const std::string& given) { return Pairing{pinned, given}; });
    });
}

Result<Pairing> Pairing::recall(const std::string& host) {
    return host_in(host).and_then([](const PinnedHost& pinned) -> Result<Pairing> {
        const auto text = read_private(file_of(pinned));
        if (!text) {
            return failure("not paired with {}:{} ({}); `roomtone ctl pair` on that machine says how to pair",
                           pinned.name, pinned.port, text.error());
        }
        Pairing pairing{pinned};
        std::istringstream(*text) >> pairing.host.fingerprint >> pairing.token;
        return pairing;
    });
}

Result<> Pairing::remember() const {
    return replace_private(file_of(host), fmt::format("{}\n{}\n", host.fingerprint, token));
}

void print_invitation(const Credentials& credentials, std::uint32_t web_port) {
    const std::vector<std::string> addresses = own_addresses();
    for (const std::string& address : addresses) {
        fmt::print("link              {}\n", pairing_link(address, web_port, credentials.tuning_token));
    }
    fmt::print("fingerprint       {}\n", credentials.fingerprint);
    fmt::print("game token        {}\n", credentials.game_token);
    fmt::print("monitoring token  {}\n", credentials.monitoring_token);
    fmt::print("certificate       {}\n\n", printable(credentials.public_certificate.string()));
    fmt::print("To use ctl on the laptop, run this there once, and paste the link when it asks:\n");
    for (const std::string& address : addresses) {
        fmt::print("{}  roomtone ctl --host {}{} pair --fingerprint {}\n",
                   address == addresses.front() ? "" : "or\n", address,
                   web_port == default_web_port ? "" : fmt::format(":{}", web_port), credentials.fingerprint);
    }
}

}  // namespace roomtone::cli
