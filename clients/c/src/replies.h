#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include <roomtone/roomtone.h>

/// What the daemon says, in the forms that the game is shown. Each `view` points into its own struct.
/// Reading throws if the bytes are malformed.
namespace roomtone::client {

class Texts {
public:
    const char* keep(std::string_view text) { return texts_.emplace_front(text).c_str(); }

private:
    std::forward_list<std::string> texts_;
};

struct Acoustics {
    void read(std::string_view bytes);

    bool known = false;
    roomtone_acoustics view{};
    std::vector<roomtone_reflection> reflections;
    std::vector<roomtone_named_value> reverbs;
    Texts texts;
};

struct Mix {
    void read(std::string_view bytes);

    bool known = false;
    roomtone_mix view{"", "", "", ""};
    std::vector<roomtone_named_value> groups;
    std::vector<roomtone_named_value> layers;
    Texts texts;
};

struct SoundMix {
    void read(std::string_view bytes);

    roomtone_sound_mix view{.group = ""};
    std::vector<const char*> groups;
    Texts texts;
};

struct Warning {
    /// From a Warning, or from an Error.
    void read(std::string_view bytes);

    std::string message;
    std::string name;
};

struct Answer {
    std::int32_t id = 0;
    roomtone_result result = ROOMTONE_OK;
    std::string error;
    SoundMix sound_mix;
    Acoustics acoustics;
};

/// A ServerMessage.
struct Reply {
    explicit Reply(std::string_view bytes);

    std::uint32_t id = 0;
    std::uint32_t field = 0;  ///< Of its body.
    std::string_view body;
};

}  // namespace roomtone::client
