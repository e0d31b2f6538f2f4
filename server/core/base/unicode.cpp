#include "core/base/unicode.h"

#include <cstdlib>
#include <memory>

#include <utf8proc.h>

namespace roomtone {
namespace {

std::optional<std::string> mapped(std::string_view text, unsigned more_options) {
    const unsigned options = unsigned{UTF8PROC_COMPOSE} | unsigned{UTF8PROC_CASEFOLD} | more_options;
    utf8proc_uint8_t* made = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &made,
                     static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(made, std::free);
    return size < 0 ? std::nullopt : std::optional(std::string(made, made + size));
}

}  // namespace

std::string as_utf8(std::string text) {
    for (utf8proc_ssize_t at = 0; at < std::ssize(text);) {
        utf8proc_int32_t letter = 0;
        const utf8proc_ssize_t size = utf8proc_iterate(
            reinterpret_cast<const utf8proc_uint8_t*>(text.data()) + at, std::ssize(text) - at, &letter);
        if (size < 0) {
            text[at] = '?';
        }
        at += size < 0 ? 1 : size;
    }
    return text;
}

std::optional<std::string> caseless(std::string_view text) {
    return mapped(text, 0);
}

std::optional<std::string> unaccented(std::string_view text) {
    return mapped(text, UTF8PROC_STRIPMARK);
}

}  // namespace roomtone
