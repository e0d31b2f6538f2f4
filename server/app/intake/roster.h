#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/intake/sequence_gaps.h"
#include "io/wire/answers.h"
#include "io/wire/message.h"

namespace roomtone {

/// The games that have sent snapshots. Of those still sending, the one that came last is audible.
class Roster {
public:
    enum class Standing : std::uint8_t { stale, inaudible, audible, newly_audible };

    /// A game counts as gone once it has been silent for `hold`.
    explicit Roster(Seconds hold) : hold_(hold) {}

    /// Notes a snapshot. `socket` tells one sender from another.
    Standing hear(const wire::Message& message, std::uint64_t socket, Seconds now);
    /// A known game is still there, though what it sent could not be used.
    void keep_alive(std::uint64_t client_id, Seconds now);
    /// Notes the number of a message of any kind, if it is a known game's. A snapshot must be heard first.
    void note_sequence(const wire::Message& message, std::uint64_t socket, Seconds now);
    /// The messages that games have numbered, and that have not come.
    [[nodiscard]] std::uint64_t lost() const noexcept { return lost_; }

    /// True once, when the last game has gone.
    bool has_just_emptied(Seconds now);
    /// Whether the client is a game, and another is being heard in its place.
    [[nodiscard]] bool is_drowned_out(std::uint64_t client_id, Seconds now) const;
    [[nodiscard]] std::vector<wire::GameStatus> games(Seconds now) const;

private:
    struct Game {
        std::uint64_t client_id = 0;
        std::string name;
        std::optional<std::uint64_t> sequence;
        std::uint64_t socket = 0;
        Seconds heard_at{};
        std::uint64_t arrival = 0;  ///< Counts up, so each run of a game has its own.
        SequenceGaps gaps;
    };

    [[nodiscard]] bool is_alive(const Game& game, Seconds now) const { return now - game.heard_at <= hold_; }
    [[nodiscard]] const Game* audible(Seconds now) const;
    [[nodiscard]] bool has_restarted(const Game& game, const wire::Message& message, std::uint64_t socket,
                                     Seconds now) const;
    [[nodiscard]] bool is_from_last_run(const wire::Message& message, std::uint64_t socket,
                                        Seconds now) const;
    Game& admit(std::uint64_t client_id);

    /// In order of arrival. A game that has gone keeps its place, in case it had only hung.
    std::vector<Game> games_;
    Seconds hold_;
    /// The socket of the last run of the game with no id. Its datagrams may still be on their way.
    std::optional<std::uint64_t> retired_socket_;
    Seconds retired_at_{};
    std::uint64_t lost_ = 0;
    std::uint64_t arrivals_ = 0;
    std::uint64_t playing_arrival_ = 0;  ///< Of the game that is being heard; 0 for none.
};

}  // namespace roomtone
