#include "io/config/hours.h"

#include <charconv>
#include <ranges>
#include <set>

#include "core/base/text.h"

namespace roomtone {
namespace {

/// A day or a time on its own, or two with a dash between them.
struct Word {
    std::string from;
    std::optional<std::string> to;

    [[nodiscard]] bool is_time() const { return from.find_first_of("0123456789") == 0; }
};

/// Spaces and commas part them, but not beside a dash.
std::vector<Word> words_in(std::string_view text) {
    std::vector<Word> words;
    bool parted = true;
    for (const char letter : folded(text)) {
        const bool awaits_end = !words.empty() && words.back().to == "";
        if (letter == ' ' || letter == ',') {
            parted = !awaits_end;
        } else if (letter == '-' && !words.empty() && !words.back().to) {
            words.back().to = "";
            parted = false;
        } else {
            Word& word = std::exchange(parted, false) ? words.emplace_back() : words.back();
            (word.to ? *word.to : word.from) += letter;
        }
    }
    return words;
}

/// 0 for Monday.
Result<int> day_of(const std::string& word) {
    const auto* const day = std::ranges::find_if(
        day_names, [&](std::string_view name) { return word.size() >= 2 && name.starts_with(word); });
    if (day == day_names.end()) {
        return failure("{} is not a day", in_quotes(word));
    }
    return static_cast<int>(day - day_names.begin());
}

/// In seconds, up to a whole day.
Result<double> time_of(const std::string& word) {
    double seconds = 0;
    double unit = 3600;
    bool good = !word.empty();
    for (const auto part : std::views::split(word, ':')) {
        const std::string digits(part.begin(), part.end());
        unsigned number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        good = good && error == std::errc{} && *end == '\0' && unit >= 1 &&
               (unit == 3600 || (digits.size() == 2 && number < 60));
        seconds += number * std::exchange(unit, unit / 60);
    }
    if (!good || seconds > seconds_in_day) {
        return failure("{} is not a time from 0:00 to 24:00", in_quotes(word));
    }
    return seconds;
}

Result<> add_days(const Word& word, std::set<int>& days) {
    return day_of(word.from).and_then([&](int first) {
        return day_of(word.to.value_or(word.from)).transform([&](int last) {
            for (int day = first; day <= (last < first ? last + 7 : last); ++day) {
                days.insert(day % 7);
            }
        });
    });
}

Result<> add_span(const Word& word, std::vector<Range>& spans) {
    const auto from = time_of(word.from);
    const auto to = time_of(word.to.value_or(word.from));
    if (!from || !to) {
        return failure(from ? to : from);
    }
    if (*from == *to || *from == seconds_in_day) {
        return failure("{} needs an end that is not its start, within the next day", in_quotes(word.from));
    }
    spans.push_back({*from, *to < *from ? *to + seconds_in_day : *to});
    return {};
}

}  // namespace

Result<std::vector<Range>> parse_hours(std::string_view text) {
    std::set<int> days;
    std::vector<Range> daily;
    for (const Word& word : words_in(text)) {
        if (const auto added = word.is_time() ? add_span(word, daily) : add_days(word, days); !added) {
            return failure(added);
        }
        if (!word.is_time() && !daily.empty()) {
            return failure("{} comes after a time", in_quotes(word.from));
        }
    }
    if (days.empty() && daily.empty()) {
        return failure("it has no day and no time");
    }
    if (daily.empty()) {
        daily.push_back({0, seconds_in_day});
    }
    std::vector<Range> spans;
    for (const int day : days.empty() ? std::set{0, 1, 2, 3, 4, 5, 6} : days) {
        for (const Range& span : daily) {
            spans.push_back({span.low + day * seconds_in_day, span.high + day * seconds_in_day});
        }
    }
    return spans;
}

Result<WeekTime> parse_week_time(std::string_view text) {
    const std::vector<Word> words = words_in(text);
    const bool has_day = !words.empty() && !words.front().is_time();
    if (words.empty() || words.size() > (has_day ? 2U : 1U) || words.front().to || words.back().to) {
        return failure("{} is not one day and time, such as \"Sat 8:59\"", in_quotes(text));
    }
    return (has_day ? day_of(words.front().from) : 0).and_then([&](int day) {
        return time_of(has_day && words.size() == 1 ? "12" : words.back().from).transform([&](double time) {
            return WeekTime{time}.after(Seconds{day * seconds_in_day});
        });
    });
}

}  // namespace roomtone
