#pragma once

#include "app/daemon/daemon.h"
#include "app/daemon/keys.h"
#include "app/daemon/recording_file.h"
#include "io/device/device.h"
#include "io/net/web_server.h"

namespace roomtone {

/// What the daemon has got hold of before it starts.
struct Resources {
    static Result<Resources> acquire(const ServeOptions& options);

    std::unique_ptr<Server> server;
    std::unique_ptr<WebServer> web;
    std::unique_ptr<Device> device;
    std::unique_ptr<RecordingFile> recording;
    Keys keys;
};

}  // namespace roomtone
