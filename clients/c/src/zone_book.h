#pragma once

#include <map>

#include "c/src/frame.h"
#include "c/src/message.h"

namespace roomtone::client {

/// The last word on each zone, so that a new connection can be told all of them.
class ZoneBook {
public:
    void apply(const Request& request);
    /// For when there is no connection, and so no zone that the daemon still needs to be rid of.
    void forget_unsent();
    /// Counts all as unsent.
    void rewind();

    /// The unsent changes. The daemon refuses a message whole, and one zone's
    /// fault must not cost the rest, so zones share a message only if they would share their fate. An empty
    /// scene means whichever plays, so its zones wait for `with_unnamed`.
    [[nodiscard]] std::vector<Message> take(bool with_unnamed);

private:
    using Key = std::pair<std::string, std::string>;  ///< The scene, and the id.
    struct Entry {
        std::string zone;  ///< Empty once it is removed.
        bool was_put = false;
        bool daemon_has_it = false;
        std::uint64_t age = 0;
    };
    using Entries = std::map<Key, Entry>;

    void remove(Entries::iterator entry);
    void forget_old_removals();

    Entries entries_;
    std::map<std::uint64_t, Entries::iterator> unsent_;  ///< By age.
    std::uint64_t next_age_ = 1;
    std::size_t removals_ = 0;  ///< Since old ones were last forgotten.
};

}  // namespace roomtone::client
