#include "app/record/layout_codec.h"

#include <doctest/doctest.h>

#include "core/dsp/feed_settings.h"
#include "io/media/sofa_file.h"
#include "roomtone/v1/recording.pb.h"

namespace roomtone::test {
namespace {

v1::recording::Opening opening_for(const Layout& layout) {
    v1::recording::Opening opening;
    encode_layout(layout, opening);
    return opening;
}

TEST_CASE("a recording keeps its layout's angles, its added LFE and its head") {
    Layout room = with_lfe(quad_layout);
    room.places[3].degrees = -110.3F;
    const Layout replayed = decode_layout(opening_for(room)).value();
    CHECK(replayed.name == "4.1");
    CHECK(replayed.places[2].role == Role::lfe);
    CHECK(replayed.places[3].degrees == -110.3F);
    CHECK(was_played_on(replayed, opening_for(room)));
    CHECK_FALSE(was_played_on(with_lfe(quad_layout), opening_for(room)));

    const Layout headphones = binaural_layout(load_head("").value());
    CHECK(decode_layout(opening_for(headphones)).value().head->responses == headphones.head->responses);
    CHECK_FALSE(was_played_on(binaural_layout(std::make_shared<Head>()), opening_for(headphones)));
}

TEST_CASE("a recording's damaged layout is refused") {
    v1::recording::Opening opening = opening_for(binaural_layout(std::make_shared<Head>()));
    REQUIRE(decode_layout(opening));
    SUBCASE("an unknown name") {
        opening.set_layout("octagon");
    }
    SUBCASE("an angle too many") {
        opening.add_angles(0);
    }
    SUBCASE("an angle that is not a number") {
        opening.set_angles(0, NAN);
    }
    SUBCASE("a short head") {
        opening.mutable_head()->RemoveLast();
    }
    SUBCASE("a deafening head") {
        opening.set_head(9, 1e30F);
    }
    CHECK_FALSE(decode_layout(opening));
}

}  // namespace
}  // namespace roomtone::test
