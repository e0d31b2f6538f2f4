#include "sim/game.h"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <random>
#include <span>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include <fmt/core.h>
#include <google/protobuf/util/delimited_message_util.h>
#include <google/protobuf/util/json_util.h>

#include "sim/link.h"
#include "sim/messages.h"

namespace roomtone::sim {
namespace {

/// Never zero, which stands for a client without an id.
std::uint64_t new_client_id() {
    std::random_device entropy;
    return std::uniform_int_distribution<std::uint64_t>(1)(entropy);
}

std::string behind_its_length(const v1::ClientMessage& message) {
    std::ostringstream frame;
    google::protobuf::util::SerializeDelimitedToOstream(message, &frame);
    return frame.str();
}

std::string as_json(const v1::ClientMessage& message) {
    google::protobuf::util::JsonPrintOptions style;
    style.preserve_proto_field_names = true;
    std::string json;
    if (const auto status = google::protobuf::util::MessageToJsonString(message, &json, style);
        !status.ok()) {
        throw std::runtime_error(status.ToString());
    }
    return json;
}

}  // namespace

void play_live(const Options& options) {
    Link link(options.port);
    const std::uint64_t client_id = new_client_id();
    std::uint64_t sequence = 0;
    std::span<const Stage> to_come = stages;
    const auto start = std::chrono::steady_clock::now();

    for (std::int64_t frame = 0; time_of_frame(frame, options.rate) < options.seconds; ++frame) {
        const std::chrono::duration<double> time{time_of_frame(frame, options.rate)};
        link.wait_until(start + std::chrono::round<std::chrono::microseconds>(time));

        for (; !to_come.empty() && to_come.front().start <= time.count(); to_come = to_come.subspan(1)) {
            fmt::print("{:3.0f} s  {}\n", to_come.front().start, to_come.front().title);
            std::fflush(stdout);
        }
        for (v1::ClientMessage& message : messages_of_frame(frame, options.rate)) {
            message.set_client_id(client_id);
            message.set_client_name("roomtone-sim");
            message.set_sequence(++sequence);
            if (message.has_snapshot() && !options.snapshots_by_tcp) {
                link.send_by_udp(message.SerializeAsString());
            } else {
                link.send_by_tcp(behind_its_length(message));
            }
        }
    }
}

void write_script(const Options& options, const std::string& path) {
    std::ofstream script(path);
    for (std::int64_t frame = 0; script && time_of_frame(frame, options.rate) < options.seconds; ++frame) {
        for (v1::ClientMessage& message : messages_of_frame(frame, options.rate)) {
            message.set_at(time_of_frame(frame, options.rate));
            script << as_json(message) << '\n';
        }
    }
    if (!script.flush()) {
        throw std::system_error(errno, std::generic_category(), "cannot write " + path);
    }
}

}  // namespace roomtone::sim
