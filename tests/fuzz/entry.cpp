#include <cstdint>
#include <cstdlib>
#include <regex>
#include <set>

#include <fmt/core.h>

#include "fuzz/fuzzer.h"
#include "support/folder.h"

namespace roomtone::fuzz {
namespace {

/// In libFuzzer's form, where \x22 is a quotation mark.
constexpr std::string_view awkward_words = R"("nan"
"inf"
"1e308"
"1e-320"
"1e12"
"-0"
"4294967296"
"18446744073709551616"
"\x22\x22\x22"
"\x0d\x0a"
"\xef\xbb\xbf"
"\xc3\xa9"
"\\u0000"
)";

std::string dictionary_of(const std::vector<std::string>& inputs) {
    const std::regex word("[#$A-Za-z][A-Za-z_.]{2,40}");
    std::set<std::string> words;
    for (const std::string& input : inputs) {
        words.insert(std::sregex_token_iterator(input.begin(), input.end(), word), {});
    }
    std::string dictionary(awkward_words);
    for (const std::string& each : words) {
        dictionary += fmt::format("\"{}\"\n", each);
    }
    return dictionary;
}

/// With the dictionary, and the seeds as a last folder of inputs, unless single inputs are to be tried again.
std::vector<std::string> completed(std::vector<std::string> arguments) {
    if (arguments.size() > 1 && std::filesystem::is_regular_file(arguments.back())) {
        return arguments;
    }
    static test::Folder folder;
    const std::vector<std::string> inputs = seeds();
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        folder.write(fmt::format("seeds/{}", i), inputs[i]);
    }
    arguments.push_back("-dict=" + folder.write("words", dictionary_of(inputs)));
    arguments.push_back(folder / "seeds");
    return arguments;
}

}  // namespace

void require(bool holds, std::string_view promise) {
    if (!holds) {
        fmt::print(stderr, "It is not true that {}.\n", promise);
        std::abort();
    }
}

}  // namespace roomtone::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
    static std::vector<std::string> arguments = roomtone::fuzz::completed({*values, *values + *count});
    static std::vector<char*> pointers;
    pointers.reserve(arguments.size());
    for (std::string& argument : arguments) {
        pointers.push_back(argument.data());
    }
    *count = static_cast<int>(pointers.size());
    *values = pointers.data();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    roomtone::fuzz::try_input({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
