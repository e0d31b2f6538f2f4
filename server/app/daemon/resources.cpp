#include "app/daemon/resources.h"

#include "app/daemon/log.h"
#include "app/daemon/panel_files.h"
#include "app/daemon/web_bridge.h"

namespace roomtone {

Result<Resources> Resources::acquire(const ServeOptions& options) {
    std::optional<Credentials> remote;
    if (options.remote) {
        auto credentials = Credentials::keep();
        if (!credentials) {
            return failure("cannot let other hosts in: {}", credentials.error());
        }
        remote = std::move(*credentials);
    }
    auto server = Server::listen(options.port, remote ? Reach::every_interface : Reach::loopback);
    if (!server) {
        return failure("{}; choose another with --port, or port in the machine file", server.error());
    }
    auto web = open_web_port(options.port == 0 ? options.web_port.value_or(0) : options.web_port,
                             panel_files(), remote ? remote->certificate : "");
    if (!web) {
        return failure(web);
    }
    // After the ports, so that a daemon which is started twice leaves the device alone.
    auto device = open_device(options.device, {log::info, log::warn});
    if (!device) {
        return failure(device);
    }
    auto recording = options.record.empty() ? nullptr : RecordingFile::create(options.record);
    if (!recording) {
        return failure(recording);
    }
    const auto token = keep_token(local_token_file());
    if (!token) {
        log::warn("there can be no tuning token, so nothing can tune this daemon: " + token.error());
    }
    return Resources{std::move(*server), std::move(*web), std::move(*device), std::move(*recording),
                     Keys{token.value_or(""), std::move(remote)}};
}

}  // namespace roomtone
