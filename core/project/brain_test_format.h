// The keys of tests without a map, in canonical order.
#pragma once

#include "core/project/brain_test.h"
#include "core/project/format_key.h"

namespace nerve::format {

// clang-format off
template <> inline constexpr auto keys<BrainStep> = std::tuple{
    Key{"tick", &BrainStep::tick}, Key{"prop", &BrainStep::prop}, Key{"drop", &BrainStep::drop},
    Key{"notice", &BrainStep::notice}, Key{"event", &BrainStep::event}, Key{"job", &BrainStep::job},
    Key{"query", &BrainStep::query}, Key{"action", &BrainStep::action}, Key{"faction", &BrainStep::faction},
    Key{"status", &BrainStep::status}, Key{"facts", &BrainStep::facts}, Key{"variables", &BrainStep::variables},
    Key{"parameters", &BrainStep::parameters}, Key{"at", &BrainStep::at}, Key{"what", &BrainStep::what},
    Key{"arguments", &BrainStep::arguments}, Key{"priority", &BrainStep::priority}, Key{"answer", &BrainStep::answer},
    Key{"late", &BrainStep::late}, Key{"runs", &BrainStep::runs}, Key{"result", &BrainStep::result},
    Key{"reason", &BrainStep::reason}, Key{"outputs", &BrainStep::outputs}, Key{"winds_down", &BrainStep::windsDown},
    Key{"help", &BrainStep::help}};

template <> inline constexpr auto keys<BrainExpectation> = std::tuple{
    Key{"then", &BrainExpectation::then}, Key{"starts", &BrainExpectation::starts},
    Key{"running", &BrainExpectation::running}, Key{"aborted", &BrainExpectation::aborted},
    Key{"never_starts", &BrainExpectation::neverStarts}, Key{"nothing_else", &BrainExpectation::nothingElse},
    Key{"holds", &BrainExpectation::holds}, Key{"eventually", &BrainExpectation::eventually},
    Key{"arguments", &BrainExpectation::arguments}, Key{"times", &BrainExpectation::times},
    Key{"except", &BrainExpectation::except}, Key{"tick", &BrainExpectation::tick},
    Key{"from", &BrainExpectation::from}, Key{"by", &BrainExpectation::by}, Key{"help", &BrainExpectation::help}};

template <> inline constexpr auto keys<BrainTest> = std::tuple{
    Key{"name", &BrainTest::name, required}, Key{"help", &BrainTest::help}, Key{"kind", &BrainTest::kind, required},
    Key{"ticks", &BrainTest::ticks}, Key{"time_step", &BrainTest::timeStep}, Key{"seed", &BrainTest::seed},
    Key{"parameters", &BrainTest::parameters}, Key{"entities", &BrainTest::entities},
    Key{"timeline", &BrainTest::timeline}, Key{"expect", &BrainTest::expect}};
// clang-format on

} // namespace nerve::format
