#pragma once

#include "app/control/access.h"
#include "io/net/credentials.h"
#include "io/net/tokens.h"

namespace roomtone {

/// The tokens that a daemon knows. They never change, so any thread may ask.
struct Keys {
    [[nodiscard]] Right right_of(std::string_view shown, bool is_local) const {
        if ((is_local && is_token(shown, token)) || (remote && is_token(shown, remote->tuning_token))) {
            return Right::tuning;
        }
        return remote && is_token(shown, remote->game_token) ? Right::world : Right::none;
    }

    /// From another host.
    [[nodiscard]] bool may_monitor(std::string_view shown) const {
        return right_of(shown, false) == Right::tuning ||
               (remote && is_token(shown, remote->monitoring_token));
    }

    /// For tuning on this machine. Empty if there can be none.
    std::string token;
    /// Only when other hosts may connect.
    std::optional<Credentials> remote;
};

}  // namespace roomtone
