// A tiny game with a link: a guard who flees once `danger` is above `threshold`, unless the game says he is cornered.
#pragma once

#include "tests/core/fixtures.h"

#include <nerve_link.h>

namespace nerve::test {

Project campProject(double threshold = 5);

struct DestroyLink {
    void operator()(NerveLink* link) const { nerve_link_destroy(link); }
};
using OwnedLink = std::unique_ptr<NerveLink, DestroyLink>;

OwnedLink linkTo(NerveWorld* world, NerveLinkConfig config);
std::string captureOf(NerveLink* link);

class Camp : public Game {
public:
    static constexpr NerveEntity guardId = 0xABCDEF0123456789;

    explicit Camp(NerveLinkConfig config = {.capture = true}, const Project& project = campProject());

    // Frame n has the danger n and the time 100 n. Gives the guard's log.
    std::string frame();
    void play(int count);

    NerveAgent guard;
    int frames = 0;
    int reloads = 0;
    OwnedLink link;
};

} // namespace nerve::test
