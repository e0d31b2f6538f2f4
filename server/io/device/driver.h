#pragma once

#include <variant>

#include "io/device/routing.h"

namespace roomtone {

/// What a driver says. These cross between processes as they are, so none holds a pointer.
namespace notice {

class Text {
public:
    Text() = default;
    /// Any more than fits is cut off.
    explicit Text(std::string_view text) { text.copy(letters_.data(), letters_.size() - 1); }
    [[nodiscard]] std::string string() const { return letters_.data(); }

private:
    std::array<char, 256> letters_{};
};

/// One for each output, first of all.
struct Found {
    Text name;
    Text host_api;
    std::size_t channels = 0;
    int rate = 0;
    bool is_default = false;
    bool is_through_pulse = false;

    [[nodiscard]] Output output() const {
        return {name.string(), host_api.string(), channels, rate, is_default, is_through_pulse};
    }
};

/// That was all of them. The driver waits for an order.
struct Listed {};

struct Opened {
    int rate = 0;
    /// The length of the card's buffer.
    Seconds latency{};
    /// For the log. It is usually empty.
    Text remark;
};

/// The card has begun on the last block, and wants one more to have ready.
struct Hungry {
    /// Since the last of these.
    unsigned underruns = 0;
};

/// Sent often, for a sound server that always says when it ends. If such a one is quiet it is frozen.
struct Connected {};

/// The driver has ended, or is about to.
struct Failed {
    Text reason;
};

}  // namespace notice

using Notice = std::variant<notice::Listed, notice::Found, notice::Opened, notice::Hungry, notice::Connected,
                            notice::Failed>;

struct Order {
    /// Among those that were found.
    std::size_t output = 0;
    Routing routing;
    std::optional<int> rate;
    std::optional<std::size_t> buffer_frames;
};

/// The sound system at arm's length, and the clock. Each launch lists the outputs anew, and then plays
/// through one of them. No call can hang.
class Driver {
public:
    Driver() = default;
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    virtual ~Driver() = default;

    [[nodiscard]] virtual Seconds now() const = 0;
    virtual Result<> launch() = 0;
    /// Ends what was launched, by force if need be.
    virtual void dismiss() = 0;
    /// The next notice, if one comes by then. With nothing launched it only sleeps.
    [[nodiscard]] virtual std::optional<Notice> wait(Seconds until) = 0;
    /// The sound servers that did not answer, and that this launch has done without.
    [[nodiscard]] virtual std::vector<std::string> frozen_servers() const = 0;
    /// Whether an output may have come since this was last true. It costs far less than a launch.
    [[nodiscard]] virtual bool has_news() = 0;
    virtual void order(const Order& order) = 0;
    virtual void feed(const Block& block) = 0;
    /// For the calling thread. False if it is refused.
    virtual bool ask_for_real_time() = 0;
};

}  // namespace roomtone
