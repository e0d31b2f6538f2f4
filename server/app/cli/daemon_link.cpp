#include "app/cli/daemon_link.h"

#include "app/cli/pairing.h"
#include "app/control/refusals.h"
#include "app/daemon/daemon.h"
#include "io/net/client.h"
#include "io/net/tokens.h"
#include "io/wire/json.h"

namespace roomtone::cli {
namespace {

constexpr std::string_view be_its_user =
    "run this as the daemon's user, with its XDG_RUNTIME_DIR; for the service, put `sudo -u roomtone` before "
    "it";

Result<std::string> local_token() {
    return read_token(local_token_file()).transform_error([](const std::string& reason) {
        return fmt::format("cannot read the tuning token: {}; {}", reason, be_its_user);
    });
}

/// A change to a large scene may have many sounds to read.
std::chrono::seconds patience_for(const v1::ClientMessage& request) {
    return std::chrono::seconds(request.has_status() ? 5 : 120);
}

Result<v1::ServerMessage> ask_here(std::uint16_t port, const v1::ClientMessage& request) {
    const auto bytes = ask_daemon(port, request.SerializeAsString(), patience_for(request));
    if (!bytes) {
        return failure("{}; start one with `roomtone serve`, or give its port with --port", bytes.error());
    }
    v1::ServerMessage answer;
    if (!answer.ParseFromString(*bytes) || answer.body_case() == v1::ServerMessage::BODY_NOT_SET) {
        return failure("what answers on port {} is not Roomtone", port);
    }
    return answer;
}

Result<v1::ServerMessage> ask_there(const Pairing& pairing, v1::ClientMessage request) {
    request.set_token(pairing.token);
    const auto json = post_to(pairing.host, wire::to_json(request), patience_for(request));
    if (!json) {
        return failure(json);
    }
    v1::ServerMessage answer;
    if (!wire::from_json(*json, answer)) {
        return failure("what answers at {} is not this version of Roomtone", pairing.host.name);
    }
    if (answer.has_error()) {
        return failure("{}", answer.error().message());
    }
    return answer;
}

v1::ClientMessage status_request(const std::string& token = "") {
    v1::ClientMessage request;
    request.mutable_status();
    request.set_token(token);
    return request;
}

Result<> invite(std::uint16_t port) {
    const auto not_remote = failure(
        "the daemon lets no other host in; start it with --remote, or with `remote = true` in its "
        "machine file, and run this as its user, with its XDG_STATE_HOME; for the service, put `sudo -u "
        "roomtone` before it");
    if (std::error_code ignored; !std::filesystem::exists(Credentials::folder(), ignored)) {
        return not_remote;
    }
    return Credentials::keep().and_then([&](const Credentials& credentials) {
        // Only a daemon that uses these credentials knows this token.
        return ask_here(port, status_request(credentials.game_token))
            .and_then([&](const v1::ServerMessage& answer) -> Result<> {
                if (!answer.has_status()) {
                    return not_remote;
                }
                print_invitation(credentials, answer.status().web_port());
                return {};
            });
    });
}

}  // namespace

Result<v1::ServerMessage> DaemonLink::ask(v1::ClientMessage request) const {
    if (!host.empty()) {
        return Pairing::recall(host).and_then(
            [&](const Pairing& pairing) { return ask_there(pairing, std::move(request)); });
    }
    const Result<std::string> token =
        request.has_status() || request.has_play() || request.has_variables() ? "" : local_token();
    request.set_token(token.value_or(""));
    auto answer = ask_here(port, request);
    if (answer && answer->error().message() == unknown_token) {
        return failure("this user's tuning token is not that daemon's; {}", be_its_user);
    }
    if (answer && answer->has_error()) {
        return token ? failure("{}", answer->error().message()) : failure(token);
    }
    return answer;
}

Result<std::string> DaemonLink::panel_link(const v1::Status& status) const {
    if (!host.empty()) {
        return Pairing::recall(host).transform([](const Pairing& pairing) {
            return pairing_link(pairing.host.name, pairing.host.port, pairing.token);
        });
    }
    return local_token().transform(
        [&](const std::string& token) { return local_panel_link(status.web_port(), token); });
}

Result<> DaemonLink::pair(const std::string& fingerprint) const {
    if (host.empty()) {
        return fingerprint.empty() ? invite(port) : failure("--fingerprint needs --host");
    }
    return Pairing::begin(host, fingerprint).and_then([this](const Pairing& pairing) {
        return ask_there(pairing, status_request())
            .and_then([&](const v1::ServerMessage&) { return pairing.remember(); })
            .transform([this] { fmt::print("paired; try `roomtone ctl --host {} status`\n", host); });
    });
}

}  // namespace roomtone::cli
