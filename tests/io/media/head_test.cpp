#include <complex>
#include <numbers>

#include <doctest/doctest.h>

#include "io/media/sofa_file.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

constexpr std::size_t left_ear = 0;
constexpr std::size_t right_ear = 1;

std::complex<double> response_at(const Head& head, float degrees, std::size_t ear, double hz) {
    const Head::Response& response =
        head.responses.at(std::ranges::find(Head::degrees, degrees) - Head::degrees.begin())[ear];
    std::complex<double> sum;
    for (std::size_t i = 0; i < response.size(); ++i) {
        sum += std::polar(1.0, -2 * std::numbers::pi * hz * static_cast<double>(i) / sample_rate) *
               double{response[i]};
    }
    return sum;
}

/// Over the third of an octave around `hz`.
double power_at(const Head& head, float degrees, std::size_t ear, double hz) {
    double power = 0;
    for (int step = -10; step <= 10; ++step) {
        power += std::norm(response_at(head, degrees, ear, hz * std::exp2(step / 60.0))) / 21;
    }
    return power;
}

/// How much sooner the right ear hears than the left, in microseconds: where their phases agree best
/// below 1.4 kHz.
double right_lead(const Head& head, float degrees) {
    std::vector<double> agreement(2'001);
    for (int hz = 250; hz < 1'400; hz += 25) {
        const double phase =
            std::arg(response_at(head, degrees, right_ear, hz) / response_at(head, degrees, left_ear, hz));
        for (int lead = -1'000; lead <= 1'000; ++lead) {
            agreement[lead + 1'000] += std::cos(phase - 2e-6 * std::numbers::pi * hz * lead);
        }
    }
    return static_cast<double>(std::ranges::max_element(agreement) - agreement.begin() - 1'000);
}

void check_flat_all_around(const Head& head, double highest_hz) {
    for (int third = 0; 25 * std::exp2(third / 3.0) < highest_hz; ++third) {
        const double hz = 25 * std::exp2(third / 3.0);
        for (const std::size_t ear : {left_ear, right_ear}) {
            double power = 0;
            for (const float degrees : Head::degrees) {
                power += power_at(head, degrees, ear, hz) / Head::degrees.size();
            }
            CAPTURE(hz);
            CHECK(power_db(power) == Near{-3, 1});
        }
    }
}

/// Each response is the same dull pulse, 30 ms late. From the right, the left ear's is 6 dB down and 0.5 ms
/// later.
MeasuredHead pulses(double rate, bool lag_in_samples = true) {
    MeasuredHead measured{.rate = rate};
    for (std::size_t speaker = 0; speaker < Head::degrees.size(); ++speaker) {
        for (const std::size_t ear : {left_ear, right_ear}) {
            const bool is_far = Head::degrees[speaker] == (ear == left_ear ? 90.0F : -90.0F);
            const double lag = is_far ? rate / 2'000 : 0;
            auto& [samples, delay] = measured.responses[speaker][ear];
            samples.resize(std::lround(0.03 * rate + (lag_in_samples ? lag : 0)));
            for (const float sample : {-8.0F, -5.0F, -2.0F}) {
                samples.push_back(is_far ? sample / 2 : sample);
            }
            delay = lag_in_samples ? 0 : lag;
        }
    }
    return measured;
}

TEST_CASE(
    "a head keeps what differs between the ears, and loses the measurement's delay, colour and polarity") {
    for (const double rate : {16'000.0, 44'000.0, 48'000.0, 96'000.0}) {
        for (const bool lag_in_samples : {true, false}) {
            CAPTURE(rate);
            CAPTURE(lag_in_samples);
            const auto head = make_head(pulses(rate, lag_in_samples)).value();
            CHECK(right_lead(*head, 90) == Near{500, 5});
            CHECK(right_lead(*head, -90) == Near{-500, 5});
            CHECK(right_lead(*head, 0) == Near{0, 1});
            CHECK(power_db(power_at(*head, 90, right_ear, 3'000) / power_at(*head, 90, left_ear, 3'000)) ==
                  Near{6, 0.1});
            check_flat_all_around(*head, 16'500);
            const Head::Response& ahead = head->responses[6][left_ear];
            CHECK(std::ranges::max_element(ahead) - ahead.begin() < 12);
            CHECK(std::ranges::max(ahead) > 0.5);
        }
    }
}

TEST_CASE("KEMAR is flat from all around, and its nearer ear hears sooner and louder") {
    const auto head = load_head("").value();
    check_flat_all_around(*head, 16'500);
    // The times are those of the file's own responses.
    for (const float side : {-1.0F, 1.0F}) {
        CHECK(side * right_lead(*head, side * 45) == Near{465, 15});
        CHECK(side * right_lead(*head, side * 90) == Near{707, 15});
        CHECK(side * power_db(power_at(*head, side * 90, right_ear, 6'000) /
                              power_at(*head, side * 90, left_ear, 6'000)) >
              10);
    }
    // The outer ear shades what is behind.
    CHECK(power_db(power_at(*head, 45, right_ear, 4'000) / power_at(*head, 135, right_ear, 4'000)) > 4);
}

TEST_CASE("measurements that no head could give are refused") {
    MeasuredHead measured = pulses(48'000);
    MeasuredHead::Response& response = measured.responses[3][1];
    std::string reason = "silent, or holds what is not a number";
    SUBCASE("silence") {
        response.samples.assign(64, 0);
    }
    SUBCASE("not a number") {
        response.samples[5] = NAN;
    }
    SUBCASE("ears far apart") {
        response.delay = 480;
        reason = "from 135 degrees reaches its ears 10.0 ms apart";
    }
    SUBCASE("a rate in kilohertz") {
        measured.rate = 48;
        reason = "its rate is 48 Hz";
    }
    const auto head = make_head(measured);
    REQUIRE_FALSE(head);
    CHECK(contains(head.error(), reason));
}

TEST_CASE("a SOFA file that cannot be used is named, with the reason") {
    Folder folder;
    const std::string whole = contents_of("/usr/share/libmysofa/default.sofa");
    REQUIRE(load_head(folder.write("whole.sofa", whole)));
    for (const auto& [file, reason] :
         {std::pair{folder / "absent.sofa", "there is no such file"},
          {folder.path(), "it is a folder"},
          {folder.write("text.sofa", "not a head"), "not a SOFA file"},
          {folder.write("half.sofa", whole.substr(0, whole.size() / 2)), "damaged"}}) {
        const auto head = load_head(file);
        REQUIRE_FALSE(head);
        CAPTURE(head.error());
        CHECK(contains(head.error(), file));
        CHECK(contains(head.error(), reason));
    }
}

TEST_CASE("on headphones a quad bed is as loud as in stereo, in the bass and in the treble") {
    Studio studio("bed.a.file = 'a.wav'");
    studio.sound("a.wav", {noise(3, 1), noise(3, 2), noise(3, 3), noise(3, 4)});
    const Recording ears = studio.render(standing(), 3, {binaural_layout(load_head("").value())}).after(0.5);
    const Recording stereo = studio.render(standing(), 3, {stereo_layout}).after(0.5);
    REQUIRE(stereo.rms_db() > -20);
    CHECK(ears.below(300).rms_db() == Near{stereo.below(300).rms_db(), 1});
    CHECK(ears.above(300).below(12'000).rms_db() == Near{stereo.above(300).below(12'000).rms_db(), 1});
}

}  // namespace
}  // namespace roomtone::test
