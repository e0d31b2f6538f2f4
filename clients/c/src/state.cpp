#include "c/src/state.h"

namespace roomtone::client {

Populations::Populations(std::size_t members) {
    const std::size_t most_bytes = Entry{.count = members, .has_counts = true, .has_ids = true}.bytes();
    arrays_.reserve(2 * most_bytes);
    spare_.reserve(2 * most_bytes);
}

Populations::Totals Populations::totals_with(const Entry& entry) noexcept {
    Totals totals = totals_;
    if (const Entry* const old = entries_.find(entry.key())) {
        totals = {totals.entries - 1, totals.members - old->count, totals.bytes - old->bytes(),
                  totals.wire_bytes - old->wire_bytes()};
    }
    return entry.count == 0 ? totals
                            : Totals{totals.entries + 1, totals.members + entry.count,
                                     totals.bytes + entry.bytes(), totals.wire_bytes + entry.wire_bytes()};
}

void Populations::set(const Entry& entry, const roomtone_population& arrays) {
    totals_ = totals_with(entry);
    changed = true;
    Entry* const old = entries_.find(entry.key());
    if (entry.count == 0) {
        if (old) {
            entries_.remove(*old);
        }
        close_gaps(0);
        return;
    }
    const bool fits = old != nullptr && entry.bytes() <= old->bytes();
    Entry& kept = old ? *old : entries_.add(entry);
    std::size_t start = kept.start;
    if (!fits) {
        kept.count = 0;
        close_gaps(entry.bytes());
        start = arrays_.size();
        arrays_.resize(start + entry.bytes());
    }
    kept = entry;
    kept.start = start;

    const auto append = [&](const auto* values, std::size_t count) {
        if (values) {
            std::memcpy(&arrays_[start], values, count * sizeof(*values));
            start += count * sizeof(*values);
        }
    };
    append(arrays.offsets, 3 * entry.count);
    append(arrays.counts, entry.count);
    append(arrays.ids, entry.count);
}

void Populations::forget(std::optional<std::string_view> kind) {
    for (std::size_t i = entries_.size(); i-- > 0;) {
        if (const Entry& entry = entries()[i]; !kind || entry.kind.view() == *kind) {
            set({entry.kind, entry.state}, {});
        }
    }
}

void Populations::settle_origins(const roomtone_vec3& listener) noexcept {
    for (Entry& entry : entries_.all()) {
        entry.origin = entry.origin.value_or(listener);
    }
}

void Populations::close_gaps(std::size_t bytes_to_come) {
    if (arrays_.size() + bytes_to_come <= 2 * totals_.bytes) {
        return;
    }
    for (Entry& entry : entries_.all()) {
        const std::string_view bytes = arrays_of(entry);
        entry.start = spare_.size();
        spare_.insert(spare_.end(), bytes.begin(), bytes.end());
    }
    std::swap(arrays_, spare_);
    spare_.clear();
}

}  // namespace roomtone::client
