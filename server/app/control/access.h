#pragma once

#include <map>

#include "app/control/sender.h"
#include "io/wire/message.h"

namespace roomtone {

/// Each includes those before it.
enum class Right : std::uint8_t { none, world, status, tuning };

/// Who may send what. On this machine anyone may be a game and read the status. Anything else takes a
/// token, which a connection need show only once.
class Access {
public:
    /// Gives `world` for the game's token, `tuning` for the tuning token, and `none` for any other.
    using RightOf = std::function<Right(std::string_view token, bool is_local)>;

    explicit Access(RightOf right_of) : right_of_(std::move(right_of)) {}

    [[nodiscard]] Result<> admit(const wire::Message& message, const Sender& sender);
    void part_with(std::uint64_t socket) { grants_.erase(socket); }

private:
    struct Grant {
        Right right = Right::none;
        std::string host;
        std::uint64_t client_id = 0;
    };

    [[nodiscard]] Result<Right> right_of(const wire::Message& message, const Sender& sender);

    RightOf right_of_;
    std::map<std::uint64_t, Grant> grants_;  ///< By connection.
};

}  // namespace roomtone
