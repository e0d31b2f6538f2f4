#include "app/intake/roster.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/limits.h"

namespace roomtone {

Roster::Standing Roster::hear(const wire::Message& message, std::uint64_t socket, Seconds now) {
    const auto known = std::ranges::find(games_, message.client_id, &Game::client_id);
    const bool out_of_order =
        known != games_.end() && message.sequence && known->sequence && *message.sequence <= *known->sequence;
    if (is_from_last_run(message, socket, now) ||
        (out_of_order && !has_restarted(*known, message, socket, now))) {
        return Standing::stale;
    }
    if (out_of_order && message.client_id == 0 && socket != known->socket) {
        retired_socket_ = known->socket;
        retired_at_ = now;
    }
    Game& game = known == games_.end() || out_of_order ? admit(message.client_id) : *known;
    game.sequence = message.sequence ? message.sequence : game.sequence;
    game.name = message.client_name.empty() ? game.name : message.client_name;
    game.socket = socket;
    game.heard_at = now;

    if (audible(now) != &game) {
        return Standing::inaudible;
    }
    return std::exchange(playing_arrival_, game.arrival) == game.arrival ? Standing::audible
                                                                         : Standing::newly_audible;
}

void Roster::note_sequence(const wire::Message& message, std::uint64_t socket, Seconds now) {
    const auto game = std::ranges::find(games_, message.client_id, &Game::client_id);
    if (game != games_.end() && message.sequence && !is_from_last_run(message, socket, now)) {
        game->gaps.note(*message.sequence, lost_);
    }
}

bool Roster::is_from_last_run(const wire::Message& message, std::uint64_t socket, Seconds now) const {
    return message.client_id == 0 && message.sequence && socket == retired_socket_ &&
           now - retired_at_ < Seconds{0.5};
}

bool Roster::has_restarted(const Game& game, const wire::Message& message, std::uint64_t socket,
                           Seconds now) const {
    // A game with no id cannot say that it is a new run, but it counts from the start on a new socket.
    return !is_alive(game, now) ||
           (message.client_id == 0 && *message.sequence <= 1 && socket != game.socket);
}

Roster::Game& Roster::admit(std::uint64_t client_id) {
    std::erase_if(games_, [&](const Game& game) { return game.client_id == client_id; });
    if (games_.size() == limits::games) {
        games_.erase(std::ranges::min_element(games_, {}, &Game::heard_at));
    }
    return games_.emplace_back(Game{.client_id = client_id, .arrival = ++arrivals_});
}

void Roster::keep_alive(std::uint64_t client_id, Seconds now) {
    const auto game = std::ranges::find(games_, client_id, &Game::client_id);
    if (game != games_.end() && is_alive(*game, now)) {
        game->heard_at = now;
    }
}

bool Roster::has_just_emptied(Seconds now) {
    return audible(now) == nullptr && std::exchange(playing_arrival_, 0) != 0;
}

bool Roster::is_drowned_out(std::uint64_t client_id, Seconds now) const {
    const auto game = std::ranges::find(games_, client_id, &Game::client_id);
    return game != games_.end() && is_alive(*game, now) && &*game != audible(now);
}

std::vector<wire::GameStatus> Roster::games(Seconds now) const {
    std::vector<wire::GameStatus> list;
    for (const Game& game : games_) {
        if (is_alive(game, now)) {
            list.push_back({game.client_id, game.name, &game == audible(now), now - game.heard_at});
        }
    }
    return list;
}

const Roster::Game* Roster::audible(Seconds now) const {
    const auto newest_first = std::views::reverse(games_);
    const auto newest =
        std::ranges::find_if(newest_first, [&](const Game& game) { return is_alive(game, now); });
    return newest == newest_first.end() ? nullptr : &*newest;
}

}  // namespace roomtone
