#include <algorithm>
#include <cstdlib>

#include <doctest/doctest.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "io/device/device_lookout.h"
#include "support/folder.h"
#include "support/process.h"

namespace roomtone::test {
namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): these tests have one thread.
class Variable {
public:
    Variable(const char* name, const std::string& value) : name_(name) {
        if (const char* const before = std::getenv(name)) {
            before_ = before;
        }
        setenv(name, value.c_str(), 1);
    }
    ~Variable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

private:
    const char* name_;
    std::optional<std::string> before_;
};
// NOLINTEND(concurrency-mt-unsafe)

/// A socket where PulseAudio's would be. It answers only when it is told to, and one caller fills its queue.
struct StillServer : Folder {
    StillServer() = default;
    ~StillServer() { close(listener); }
    StillServer(const StillServer&) = delete;
    StillServer& operator=(const StillServer&) = delete;

    void start() const {
        sockaddr_un address{.sun_family = AF_UNIX};
        (*this / "native").copy(address.sun_path, sizeof address.sun_path - 1);
        REQUIRE(bind(listener, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
        REQUIRE(listen(listener, 0) == 0);
    }
    void answer() const { close(accept(listener, nullptr, nullptr)); }

    Variable pulse{"PULSE_SERVER", "unix:" + (*this / "native")};
    Variable jack{"JACK_DEFAULT_SERVER", path().filename()};
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
};

/// Other tests' JACK servers are news too, so it waits for a lull.
void catch_up(DeviceLookout& lookout, Seconds now) {
    REQUIRE(eventually([&] { return !lookout.has_news(now) && !lookout.has_news(now); }));
}

TEST_CASE("a sound server that starts is news, and so is one that thaws") {
    const StillServer server;
    DeviceLookout lookout;
    catch_up(lookout, {});
    server.start();
    CHECK(eventually([&] { return lookout.has_news({}); }));

    lookout.knock({});
    catch_up(lookout, Seconds{5});
    server.answer();
    CHECK(eventually([&] { return lookout.has_news(Seconds{5}); }));
}

TEST_CASE("a sound server is frozen from a second after a knock until it answers, even with a full queue") {
    const StillServer server;
    DeviceLookout first;
    first.knock({});
    CHECK(first.frozen(Seconds{5}).empty());

    server.start();
    DeviceLookout second;
    for (DeviceLookout* const lookout : {&first, &second}) {
        lookout->knock(Seconds{10});
        CHECK(lookout->frozen(Seconds{10.9}).empty());
        CHECK(lookout->frozen(Seconds{11}) == std::vector<std::string>{"PulseAudio"});
    }
    const auto leads_to_it = [&](const std::string& setting) { return contains(setting, server / "native"); };
    CHECK(std::ranges::none_of(first.environment(Seconds{11}), leads_to_it));

    server.answer();
    CHECK(std::ranges::any_of(first.environment(Seconds{12}), leads_to_it));
    CHECK(second.frozen(Seconds{12}).size() == 1);
    server.answer();
    CHECK(second.frozen(Seconds{12}).empty());
}

}  // namespace
}  // namespace roomtone::test
