#include <doctest/doctest.h>

#include "core/dsp/feed_settings.h"
#include "io/device/routing.h"
#include "support/folder.h"

namespace roomtone::test {
namespace {

TEST_CASE("an output is chosen by its label, its host API, its name, or the start of a word") {
    const std::vector<Output> outputs{{"sysdefault", "ALSA"},
                                      {"USB Audio: - (hw:1,0)", "ALSA"},
                                      {"jack", "ALSA"},
                                      {"usb", "ALSA", 2, 48'000, true},
                                      {"system", "JACK Audio Connection Kit"}};
    CHECK(choose_output(outputs, "alsa") == 3);
    CHECK(choose_output(outputs, "jack") == 4);
    CHECK(choose_output(outputs, "jack (ALSA)") == 2);
    CHECK(choose_output(outputs, "USB") == 3);
    CHECK(choose_output(outputs, "usb au") == 1);
    CHECK(choose_output(outputs, "hw:1") == 1);
    CHECK_FALSE(choose_output(outputs, "default"));
}

TEST_CASE("the default is the system's own, or else a JACK server, or else PortAudio's guess") {
    const Output other{"HDMI", "ALSA"};
    const Output guess{"jack", "ALSA", 2, 48'000, true};
    const Output jack{"system", "JACK Audio Connection Kit"};
    CHECK(choose_output(std::vector{jack, {"default", "ALSA", 2, 48'000, true}}, "") == 1);
    CHECK(choose_output(std::vector{other, guess, jack}, "") == 2);
    CHECK(choose_output(std::vector{other, guess}, "") == 1);
}

TEST_CASE("a card's name cannot pose as a line of the log") {
    const std::vector<Output> outputs{{"a\nb", "ALSA"}};
    CHECK_FALSE(contains(choose_output(outputs, "c\nd").error(), "\n"));
}

TEST_CASE("a channel map implies its layout, and one that no card could meet is refused") {
    CHECK(settled_layout({.channel_map = {0, 1, 2, 3, 4, 9}}).value()->name == "5.1");
    CHECK(contains(settled_layout({.channel_map = {1, 1}}).error(), "a channel twice"));
    CHECK(contains(settled_layout({.channel_map = {0, 128}}).error(), "the limit"));
    CHECK(contains(settled_layout({.channel_map = {0, 1, 2}}).error(), "no layout has that many"));
    CHECK(contains(settled_layout({.layout = quad_layout, .channel_map = {0, 1}}).error(), "quad has 4"));
}

TEST_CASE("a room with a subwoofer may have a channel map, and PulseAudio is left no channel to fill") {
    const Layout layout = with_lfe(quad_layout);
    const std::vector<std::size_t> map{1, 0, 2, 3, 4};
    CHECK(settled_layout({.layout = layout, .channel_map = map}).value()->speakers == 5);
    CHECK(route(layout, map, {"card", "ALSA", 8}).channels == 5);
    CHECK(route(layout, map, {.name = "pulse", .host_api = "ALSA", .channels = 8, .is_through_pulse = true})
              .channels == 8);
}

}  // namespace
}  // namespace roomtone::test
