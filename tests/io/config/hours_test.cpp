#include "io/config/hours.h"

#include <doctest/doctest.h>

#include "support/folder.h"

namespace roomtone::test {
namespace {

bool is_open(std::string_view hours, std::string_view time) {
    return Hours{"open", parse_hours(hours).value()}.include(parse_week_time(time).value());
}

TEST_CASE("hours include their start and not their end, on their days") {
    struct Case {
        const char* hours;
        std::vector<const char*> open;
        std::vector<const char*> closed;
    };
    for (const auto& [hours, open, closed] : std::vector<Case>{
             {"Mon-Sat 9-17", {"Mon 9", "Sat 16:59:59"}, {"Mon 8:59:59", "Sat 17", "Sun 12"}},
             {"9:30 - 17", {"Sun 9:30"}, {"Sun 9:29"}},
             {"saturday, SUNDAY", {"Sat 0", "Sun 23:59:59"}, {"Mon 0", "Fri 23:59:59"}},
             {"Tue 8-12, 13-18", {"Tue 11", "Tue 13"}, {"Tue 12:30", "Wed 11"}},
             {"Sat-Sun 22-2", {"Sun 1", "Mon 1:59"}, {"Sat 1", "Mon 2", "Mon 22"}},
             {"Fri-Mon 0-24", {"Sun 3", "Mon 23:59:59"}, {"Tue 0", "Thu 12"}},
         }) {
        for (const char* const time : open) {
            CHECK_MESSAGE(is_open(hours, time), std::string(hours), " at ", std::string(time));
        }
        for (const char* const time : closed) {
            CHECK_FALSE_MESSAGE(is_open(hours, time), std::string(hours), " at ", std::string(time));
        }
    }
}

TEST_CASE("hours that could be misread are refused, by the word at fault") {
    for (const auto& [hours, reason] : std::vector<std::pair<std::string, std::string>>{
             {"", "no day and no time"},
             {"Mon-Sta 9-17", R"("sta" is not a day)"},
             {"S 9-17", R"("s" is not a day)"},
             {"9-25", R"("25" is not a time)"},
             {"9:5-17", R"("9:5" is not a time)"},
             {"9.30-17", R"("9.30" is not a time)"},
             {"9am-5pm", R"("9am" is not a time)"},
             {"9-", "is not a time"},
             {"-", "is not a day"},
             {"9-17-18", "is not a time"},
             {"99999999999-1", "is not a time"},
             {"Mon 9", "needs an end"},
             {"Mon 9-17, Sat 10-14", R"("sat" comes after a time)"},
         }) {
        const auto parsed = parse_hours(hours);
        REQUIRE_FALSE_MESSAGE(parsed, hours);
        CHECK_MESSAGE(contains(parsed.error(), reason), parsed.error());
    }
}

TEST_CASE("a time of the week needs only a day or only a time") {
    CHECK(parse_week_time("Sun 8:30").value().weekday() == 7);
    CHECK(parse_week_time("Sun 8:30").value().hour() == 8.5);
    CHECK(parse_week_time("Wed").value().hour() == 12);
    CHECK(parse_week_time("6:15").value().weekday() == 1);
    CHECK(parse_week_time("Sun 24").value() == WeekTime{0});
    for (const char* const text : {"", "Mon-Tue", "9 10", "Mon Tue", "Mon 9-10", "Mon 9 10"}) {
        CHECK_FALSE(parse_week_time(text));
    }
}

}  // namespace
}  // namespace roomtone::test
