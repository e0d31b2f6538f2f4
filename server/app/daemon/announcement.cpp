#include "app/daemon/announcement.h"

#include <unistd.h>

#include "app/daemon/daemon.h"
#include "app/daemon/log.h"

namespace roomtone {

std::string local_panel_link(std::uint32_t web_port, const std::string& token) {
    return fmt::format("http://127.0.0.1:{}/#token={}", web_port, token);
}

void announce(const Device& device, std::uint16_t port, std::uint16_t web_port, const Keys& keys) {
    const std::string output = device.state().name;
    log::info(
        fmt::format("playing {} on {}; listening on {}:{}, UDP and TCP; the web port is http://127.0.0.1:{}/",
                    device.layout().name, output.empty() ? "no device yet" : output,
                    keys.remote ? "0.0.0.0" : "127.0.0.1", port, web_port));
    // A link holds a token, which must not reach a log.
    const bool has_terminal = isatty(STDOUT_FILENO) != 0;
    if (has_terminal && !keys.token.empty()) {
        fmt::print("Tune it at {}\n", local_panel_link(web_port, keys.token));
    } else {
        log::info(fmt::format("`roomtone ctl --port {} panel` prints the link for tuning it", port));
    }
    if (!keys.remote) {
        return;
    }
    log::info(
        fmt::format("other hosts may connect with a token, which `roomtone ctl --port {} pair` prints; "
                    "the certificate's SHA-256 fingerprint is {}",
                    port, keys.remote->fingerprint));
    if (has_terminal) {
        for (const std::string& address : own_addresses()) {
            fmt::print("From another host, tune it at {}\n",
                       pairing_link(address, web_port, keys.remote->tuning_token));
        }
    }
}

}  // namespace roomtone
