#include "io/net/framing.h"

#include <doctest/doctest.h>

#include "support/property.h"

namespace roomtone::test {
namespace {

TEST_CASE("messages come out whole, however the stream is cut up") {
    check_property(200, [] {
        const auto sent = *rc::gen::container<std::vector<std::string>>(
            rc::gen::scale(3, rc::gen::arbitrary<std::string>()));
        std::string stream;
        for (const std::string& message : sent) {
            stream += framed(message);
        }
        const auto piece = *rc::gen::inRange<std::size_t>(1, 300);
        FrameReader reader(1'000);
        std::vector<std::string> received;
        for (std::size_t start = 0; start < stream.size(); start += piece) {
            reader.append(std::string_view(stream).substr(start, piece));
            while (const auto message = reader.next().value()) {
                received.emplace_back(*message);
            }
        }
        RC_ASSERT(received == sent);
    });
}

TEST_CASE("a length over the limit is refused before its bytes arrive") {
    FrameReader reader(299);
    reader.append("\xAC\x02");
    CHECK(reader.next().error() == "it is 300 bytes, and the limit is 299");

    FrameReader endless(299);
    endless.append("\xFF\xFF\xFF\xFF\xFF");
    CHECK_FALSE(endless.next());
}

}  // namespace
}  // namespace roomtone::test
