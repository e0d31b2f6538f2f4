#pragma once

#include <map>

#include "io/config/source/importer.h"
#include "support/folder.h"

namespace roomtone::test {

/// What `roomtone check` makes of one of Source's files, on its own.
struct CheckedFile {
    explicit CheckedFile(const std::filesystem::path& path) {
        Diagnostics diagnostics(path.string());
        const Counts found = source::Importer::check_alone(path, diagnostics);
        counts = {found.begin(), found.end()};
        messages = diagnostics.describe();
        failed = diagnostics.has_errors();
    }

    [[nodiscard]] static CheckedFile of_text(std::string_view text) {
        return CheckedFile(Folder().write("a.txt", text));
    }

    std::map<std::string, std::size_t> counts;
    std::string messages;
    bool failed = false;
};

}  // namespace roomtone::test
