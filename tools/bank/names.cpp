#include "bank/names.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace roomtone::bank {

std::string claim_name(std::string_view text, std::string_view fallback, std::set<std::string>& taken) {
    std::string base;
    bool after_gap = false;
    for (const char letter : unaccented(text).value_or(folded(text))) {
        const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        if (plain) {
            base += after_gap && !base.empty() ? "_" : "";
            base += letter;
        }
        after_gap = !plain;
    }
    base = base.empty() ? fallback : base;
    std::string name = base;
    for (int number = 2; !taken.insert(name).second; ++number) {
        name = fmt::format("{}_{}", base, number);
    }
    return name;
}

}  // namespace roomtone::bank
