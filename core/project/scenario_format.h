// The keys of scenarios and their tests, in canonical order.
#pragma once

#include "core/project/format_key.h"
#include "core/project/scenario.h"

namespace nerve::format {

// clang-format off
template <> inline constexpr auto keys<Spread> = std::tuple{
    Key{"name", &Spread::name, required}, Key{"from", &Spread::from, required}, Key{"to", &Spread::to, required}};

template <> inline constexpr auto keys<Placement> = std::tuple{
    Key{"name", &Placement::name, required}, Key{"kind", &Placement::kind}, Key{"team", &Placement::team},
    Key{"at", &Placement::at, required}, Key{"facing", &Placement::facing}, Key{"enters", &Placement::enters},
    Key{"count", &Placement::count}, Key{"count_to", &Placement::countTo}, Key{"scatter", &Placement::scatter},
    Key{"parameters", &Placement::parameters}, Key{"facts", &Placement::facts}, Key{"ranges", &Placement::ranges}};

template <> inline constexpr auto keys<Trap> = std::tuple{
    Key{"name", &Trap::name, required}, Key{"at", &Trap::at, required}, Key{"damage", &Trap::damage}};

template <> inline constexpr auto keys<Hazard> = std::tuple{
    Key{"name", &Hazard::name, required}, Key{"at", &Hazard::at, required}, Key{"size", &Hazard::size},
    Key{"damage", &Hazard::damage}, Key{"from", &Hazard::from}, Key{"until", &Hazard::until}};

template <> inline constexpr auto keys<TimedEvent> = std::tuple{
    Key{"tick", &TimedEvent::tick, required}, Key{"every", &TimedEvent::every}, Key{"help", &TimedEvent::help},
    Key{"agent", &TimedEvent::agent}, Key{"team", &TimedEvent::team}, Key{"at", &TimedEvent::at},
    Key{"parameters", &TimedEvent::parameters},
    Key{"facts", &TimedEvent::facts}, Key{"event", &TimedEvent::event}, Key{"arguments", &TimedEvent::arguments},
    Key{"sound", &TimedEvent::sound}, Key{"remove", &TimedEvent::remove}};

template <> inline constexpr auto keys<Input> = std::tuple{
    Key{"tick", &Input::tick, required}, Key{"agent", &Input::agent, required}, Key{"do", &Input::command, required},
    Key{"at", &Input::at}, Key{"target", &Input::target}};

template <> inline constexpr auto keys<Direction> = std::tuple{
    Key{"kind", &Direction::kind, required}, Key{"team", &Direction::team}, Key{"parameters", &Direction::parameters}};

template <> inline constexpr auto keys<Squad> = std::tuple{
    Key{"name", &Squad::name, required}, Key{"kind", &Squad::kind, required}, Key{"team", &Squad::team},
    Key{"parameters", &Squad::parameters}};

template <> inline constexpr auto keys<Ending> = std::tuple{
    Key{"ticks", &Ending::ticks}, Key{"clear", &Ending::clear}, Key{"victory", &Ending::victory},
    Key{"when", &Ending::when}};

template <> inline constexpr auto keys<Expectation> = std::tuple{
    Key{"after", &Expectation::after}, Key{"always", &Expectation::always}, Key{"never", &Expectation::never},
    Key{"eventually", &Expectation::eventually}, Key{"at_end", &Expectation::atEnd},
    Key{"within", &Expectation::within}, Key{"help", &Expectation::help}};

template <> inline constexpr auto keys<Measure> = std::tuple{
    Key{"name", &Measure::name, required}, Key{"take", &Measure::take}, Key{"of", &Measure::of},
    Key{"help", &Measure::help}};

template <> inline constexpr auto keys<Variant> = std::tuple{
    Key{"name", &Variant::name, required}, Key{"should", &Variant::should}, Key{"help", &Variant::help},
    Key{"parameters", &Variant::parameters}, Key{"presets", &Variant::presets}, Key{"off", &Variant::off}};

template <> inline constexpr auto keys<Comparison> = std::tuple{
    Key{"measure", &Comparison::measure, required}, Key{"higher", &Comparison::higher, required},
    Key{"lower", &Comparison::lower, required}, Key{"by", &Comparison::by}, Key{"help", &Comparison::help}};

template <> inline constexpr auto keys<ScenarioTest> = std::tuple{
    Key{"name", &ScenarioTest::name, required}, Key{"help", &ScenarioTest::help}, Key{"seeds", &ScenarioTest::seeds},
    Key{"first_seed", &ScenarioTest::firstSeed},
    Key{"pass_rate", &ScenarioTest::passRate}, Key{"ticks", &ScenarioTest::ticks},
    Key{"parameters", &ScenarioTest::parameters}, Key{"measures", &ScenarioTest::measures},
    Key{"expect", &ScenarioTest::expect}, Key{"variants", &ScenarioTest::variants},
    Key{"compare", &ScenarioTest::compare}};

template <> inline constexpr auto keys<Scenario> = std::tuple{
    Key{"name", &Scenario::name, required}, Key{"help", &Scenario::help}, Key{"distance", &Scenario::distance},
    Key{"turns", &Scenario::turns}, Key{"muffling", &Scenario::muffling}, Key{"latency", &Scenario::latency},
    Key{"parameters", &Scenario::parameters}, Key{"end", &Scenario::end}, Key{"map", &Scenario::map},
    Key{"director", &Scenario::director}, Key{"squads", &Scenario::squads}, Key{"agents", &Scenario::agents},
    Key{"items", &Scenario::items}, Key{"traps", &Scenario::traps}, Key{"hazards", &Scenario::hazards},
    Key{"timeline", &Scenario::timeline}, Key{"inputs", &Scenario::inputs},
    Key{"metrics", &Scenario::metrics}, Key{"tests", &Scenario::tests}};
// clang-format on

} // namespace nerve::format
