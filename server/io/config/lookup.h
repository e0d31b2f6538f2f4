#pragma once

#include <fmt/format.h>

#include "core/model/catalogue.h"
#include "io/config/suggestions.h"

namespace roomtone {

/// The cure for a name that is not in the catalogue. `kind` is what it would be, such as "mixer".
template <typename Id, typename Item>
[[nodiscard]] std::string cure_for_unknown(std::string_view name, std::string_view kind,
                                           const Catalogue<Id, Item>& catalogue,
                                           const Diagnostics& diagnostics) {
    const auto nearest = nearest_among(catalogue.names(), name, diagnostics);
    return nearest ? fmt::format("did you mean {}?", in_quotes(*nearest))
                   : fmt::format("define a {} of that name", kind);
}

/// The id of that name. If there is none, that is reported.
template <typename Id, typename Item>
std::optional<Id> look_up(std::string_view name, std::string_view kind, const Catalogue<Id, Item>& catalogue,
                          Place place, Severity severity, Diagnostics& diagnostics) {
    const auto id = catalogue.find(name);
    if (!id) {
        diagnostics.add(severity, place, fmt::format("there is no {} {}", kind, in_quotes(name)),
                        cure_for_unknown(name, kind, catalogue, diagnostics));
    }
    return id;
}

}  // namespace roomtone
