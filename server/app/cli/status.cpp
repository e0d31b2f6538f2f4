#include <cmath>
#include <map>

#include <fmt/format.h>

#include "app/cli/ctl.h"
#include "core/base/text.h"
#include "io/wire/answers.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::cli {
namespace {

void print_row(std::string_view heading, const std::string& text) {
    fmt::print("{:<10} {}\n", heading, text);
}

/// The entries that are not at rest, in order of name.
void print_values(std::string_view heading, const google::protobuf::Map<std::string, double>& values,
                  const auto& show, double at_rest = 0) {
    for (const auto& [name, value] : std::map<std::string, double>(values.begin(), values.end())) {
        if (value != at_rest) {
            print_row(std::exchange(heading, ""), fmt::format("{:<32} {}", printable(name), show(value)));
        }
    }
}

std::string as_number(double value) {
    return fmt::format("{:.4g}", value);
}

}  // namespace

void print(const v1::Status& status) {
    print_row("state", fmt::format("{}, {:.1f} s since the start", status.state(), status.time()));
    print_row("scene", status.scenes_size() > 1
                           ? fmt::format("{}, of {}", status.scene(), fmt::join(status.scenes(), ", "))
                           : status.scene());
    print_row("output", fmt::format("{} on {}; {} underruns, limiter {:.1f} dB", status.layout(),
                                    status.device().empty() ? "no device" : printable(status.device()),
                                    status.underruns(), status.limiter_db()));
    if (!status.device_error().empty()) {
        print_row("silent", printable(status.device_error()));
    }
    print_row("load", fmt::format("{:.1f}% of a block's time", status.load() * 100));
    if (status.voice_cap() > 0) {
        print_row("", fmt::format("overloaded: only the loudest {} voices play", status.voice_cap()));
    }
    if (!status.load_error().empty()) {
        print_row("error", "the files on disk are not the ones that play:\n" + status.load_error());
    }
    if (status.unsaved() > 0) {
        print_row("unsaved", fmt::format("{} tweaks", status.unsaved()));
    }
    for (const v1::Hold& hold : status.holds()) {
        print_row("holding", wire::Hold{hold.kind(), hold.name(), hold.value()}.described());
    }
    for (const v1::Game& game : status.games()) {
        print_row("game",
                  fmt::format("{} (id {}), {}", game.name().empty() ? "unnamed" : in_quotes(game.name()),
                              game.client_id(), game.audible() ? "audible" : "not audible"));
    }
    if (status.driver() == "held" || status.driver() == "scene") {
        print_row("game", status.driver() == "held" ? "none; the last one's state is held"
                                                    : "none; the scene plays alone");
    }
    if (!status.clock().empty()) {
        print_row("clock", status.clock());
    }
    // Nothing equals NaN, so a variable that is set to 0 is shown too.
    print_values("lasting", status.variables(), as_number, std::nan(""));
    const v1::Messages& messages = status.messages();
    print_row("messages",
              fmt::format("{:.0f} accepted, {:.0f} late or duplicate, {:.0f} lost, {:.0f} refused",
                          messages.accepted(), messages.stale(), messages.lost(), messages.refused()));
    if (messages.refused() > 0) {
        print_row("", "last refusal: " + messages.last_refusal());
    }
    for (const std::string& name : status.unknown_names()) {
        print_row("unknown", printable(name));
    }
    const v1::Acoustics& reverb = status.acoustics();
    print_row("reverb", reverb.level() > 0
                            ? fmt::format("{:.2f} s at {}", reverb.decay(), in_decibels(reverb.level()))
                            : "none");
    for (const auto& [heading, name] :
         {std::pair{"zone", status.zone()}, {"mixer", status.mixer()}, {"soundscape", status.soundscape()}}) {
        if (!name.empty()) {
            print_row(heading, printable(name));
        }
    }
    print_row("sounding", fmt::format("{} stems, {} voices", status.stems(), status.voices()));
    print_values("gains", status.gains(), in_decibels);
    print_values("groups", status.groups(), in_decibels, 1);
    print_values("calls", status.calls(), [](double count) { return fmt::format("{:.0f}", count); });
    print_values("layers", status.layers(), as_number);
    print_values("signals", status.signals(), as_number);
}

}  // namespace roomtone::cli
