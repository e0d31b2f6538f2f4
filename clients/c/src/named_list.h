#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "c/src/bounds.h"

namespace roomtone::client {

/// Up to `bounds::names` entries, each found by the one or two names that its `key()` gives. A game may set
/// them all in each frame, so none is found by going through the rest. Only making one allocates.
template <typename Entry>
class NamedList {
public:
    using Key = std::pair<std::string_view, std::string_view>;

    NamedList() {
        entries_.reserve(bounds::names);
        index_.reserve(bounds::names);
    }

    [[nodiscard]] std::span<Entry> all() noexcept { return entries_; }
    [[nodiscard]] std::span<const Entry> all() const noexcept { return entries_; }
    [[nodiscard]] std::size_t size() const noexcept { return entries_.size(); }

    [[nodiscard]] Entry* find(const Key& key) noexcept {
        const auto row = row_of(key);
        return row == index_.end() ? nullptr : &entries_[row->place];
    }

    /// Its key must be new.
    Entry& add(const Entry& entry) {
        const Row row{hash_of(entry.key()), static_cast<std::uint32_t>(entries_.size())};
        index_.insert(std::ranges::lower_bound(index_, row.hash, {}, &Row::hash), row);
        return entries_.emplace_back(entry);
    }

    /// The last entry takes its place.
    void remove(Entry& entry) noexcept {
        const auto row = row_of(entry.key());
        row_of(entries_.back().key())->place = row->place;
        index_.erase(row);
        entry = entries_.back();
        entries_.pop_back();
    }

    void clear() noexcept {
        entries_.clear();
        index_.clear();
    }

private:
    struct Row {
        std::uint32_t hash = 0;
        std::uint32_t place = 0;
    };

    [[nodiscard]] static std::uint32_t hash_of(const Key& key) noexcept {
        const std::hash<std::string_view> hash;
        return static_cast<std::uint32_t>(hash(key.first) + std::rotl(hash(key.second), 7));
    }

    [[nodiscard]] auto row_of(const Key& key) noexcept {
        const std::uint32_t hash = hash_of(key);
        for (auto row = std::ranges::lower_bound(index_, hash, {}, &Row::hash);
             row != index_.end() && row->hash == hash; ++row) {
            if (entries_[row->place].key() == key) {
                return row;
            }
        }
        return index_.end();
    }

    std::vector<Entry> entries_;
    std::vector<Row> index_;  ///< By hash.
};

}  // namespace roomtone::client
