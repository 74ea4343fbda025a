// The keys of the project file, in canonical order. Reading, writing and the schema all follow this one list.
#pragma once

#include "core/project/project.h"

#include <string_view>
#include <tuple>

namespace nerve::format {

enum Presence { optional, required };

template <class Record, class Value>
struct Key {
    std::string_view name;
    Value Record::*member;
    Presence presence = optional; // an optional key is left out while it has its default
};

template <class Record, class Value>
Key(const char*, Value Record::*) -> Key<Record, Value>;
template <class Record, class Value>
Key(const char*, Value Record::*, Presence) -> Key<Record, Value>;

template <class Record>
inline constexpr auto keys = std::tuple{};

// Where a record keeps the fields that are not among its keys.
template <class Record>
inline constexpr Json Record::*rest = &Record::unknown;
template <>
inline constexpr Json Node::*rest<Node> = &Node::settings;

// clang-format off
template <> inline constexpr auto keys<Enumeration> = std::tuple{
    Key{"name", &Enumeration::name, required}, Key{"members", &Enumeration::members}, Key{"help", &Enumeration::help}};

template <> inline constexpr auto keys<Field> = std::tuple{
    Key{"name", &Field::name, required}, Key{"type", &Field::type}, Key{"default", &Field::initial},
    Key{"private", &Field::isPrivate}, Key{"help", &Field::help}};

template <> inline constexpr auto keys<Attribute> = std::tuple{
    Key{"name", &Attribute::name, required}, Key{"type", &Attribute::type}, Key{"default", &Attribute::initial},
    Key{"private", &Attribute::isPrivate}, Key{"capacity", &Attribute::capacity}, Key{"help", &Attribute::help},
    Key{"fields", &Attribute::fields}};

template <> inline constexpr auto keys<StandIn> = std::tuple{
    Key{"duration", &StandIn::duration}, Key{"succeeds", &StandIn::succeeds}, Key{"effects", &StandIn::effects}};

template <> inline constexpr auto keys<EventType> = std::tuple{
    Key{"name", &EventType::name, required}, Key{"help", &EventType::help}, Key{"parameters", &EventType::parameters}};

template <> inline constexpr auto keys<JobType> = std::tuple{
    Key{"name", &JobType::name, required}, Key{"priority", &JobType::priority}, Key{"help", &JobType::help},
    Key{"parameters", &JobType::parameters}};

template <> inline constexpr auto keys<Action> = std::tuple{
    Key{"name", &Action::name, required}, Key{"help", &Action::help}, Key{"parameters", &Action::parameters},
    Key{"outputs", &Action::outputs}, Key{"ends_turn", &Action::endsTurn},
    Key{"stand_in", &Action::standIn}};

template <> inline constexpr auto keys<Query> = std::tuple{
    Key{"name", &Query::name, required}, Key{"type", &Query::type}, Key{"stand_in", &Query::standIn},
    Key{"help", &Query::help}, Key{"parameters", &Query::parameters}};

template <> inline constexpr auto keys<Vocabulary> = std::tuple{
    Key{"enumerations", &Vocabulary::enumerations}, Key{"attributes", &Vocabulary::attributes},
    Key{"actions", &Vocabulary::actions}, Key{"queries", &Vocabulary::queries}, Key{"events", &Vocabulary::events},
    Key{"jobs", &Vocabulary::jobs}};

template <> inline constexpr auto keys<Team> = std::tuple{
    Key{"name", &Team::name, required}, Key{"enemies", &Team::enemies}, Key{"allies", &Team::allies}};

template <> inline constexpr auto keys<Parameter> = std::tuple{
    Key{"name", &Parameter::name, required}, Key{"type", &Parameter::type}, Key{"value", &Parameter::value},
    Key{"min", &Parameter::min}, Key{"max", &Parameter::max}, Key{"help", &Parameter::help}};

template <> inline constexpr auto keys<Variable> = std::tuple{
    Key{"name", &Variable::name, required}, Key{"type", &Variable::type}, Key{"default", &Variable::initial},
    Key{"scope", &Variable::scope}, Key{"help", &Variable::help}};

template <> inline constexpr auto keys<TeamValue> = std::tuple{
    Key{"name", &TeamValue::name, required}, Key{"summary", &TeamValue::summary}, Key{"of", &TeamValue::of},
    Key{"help", &TeamValue::help}};

template <> inline constexpr auto keys<GraphPort> = std::tuple{
    Key{"name", &GraphPort::name, required}, Key{"type", &GraphPort::type}, Key{"direction", &GraphPort::direction},
    Key{"default", &GraphPort::initial}, Key{"help", &GraphPort::help}};

template <> inline constexpr auto keys<Formula> = std::tuple{
    Key{"name", &Formula::name, required}, Key{"value", &Formula::value}, Key{"min", &Formula::min},
    Key{"fallback", &Formula::fallback}, Key{"help", &Formula::help}};

template <> inline constexpr auto keys<Assessment> = std::tuple{
    Key{"name", &Assessment::name, required}, Key{"preset", &Assessment::preset}, Key{"help", &Assessment::help},
    Key{"over", &Assessment::over}, Key{"inputs", &Assessment::inputs}, Key{"columns", &Assessment::columns},
    Key{"summaries", &Assessment::summaries}};

template <> inline constexpr auto keys<Node> = std::tuple{
    Key{"id", &Node::id, required}, Key{"type", &Node::type, required}, Key{"label", &Node::label},
    Key{"help", &Node::help}, Key{"children", &Node::children}};

template <> inline constexpr auto keys<Graph> = std::tuple{
    Key{"name", &Graph::name, required}, Key{"help", &Graph::help}, Key{"ports", &Graph::ports},
    Key{"variables", &Graph::variables}, Key{"root", &Graph::root}, Key{"nodes", &Graph::nodes}};

template <> inline constexpr auto keys<Cone> = std::tuple{
    Key{"range", &Cone::range}, Key{"half_angle", &Cone::halfAngle}, Key{"dwell", &Cone::dwell}};

template <> inline constexpr auto keys<Senses> = std::tuple{
    Key{"cones", &Senses::cones}, Key{"hearing", &Senses::hearing}, Key{"forget_orphaned", &Senses::forgetOrphaned},
    Key{"forget_assumed", &Senses::forgetAssumed}};

template <> inline constexpr auto keys<Insight> = std::tuple{
    Key{"name", &Insight::name, required}, Key{"type", &Insight::type}, Key{"value", &Insight::value},
    Key{"help", &Insight::help}};

template <> inline constexpr auto keys<Brain> = std::tuple{
    Key{"name", &Brain::name, required}, Key{"help", &Brain::help}, Key{"director", &Brain::isDirector},
    Key{"insights", &Brain::insights}, Key{"senses", &Brain::senses}, Key{"assessments", &Brain::assessments},
    Key{"job_capacity", &Brain::jobCapacity}, Key{"graphs", &Brain::graphs}};

template <> inline constexpr auto keys<Kind> = std::tuple{
    Key{"name", &Kind::name, required}, Key{"help", &Kind::help}, Key{"brain", &Kind::brain},
    Key{"prop_capacity", &Kind::propCapacity}, Key{"parameters", &Kind::parameters}, Key{"facts", &Kind::facts}};

template <> inline constexpr auto keys<Placement> = std::tuple{
    Key{"name", &Placement::name, required}, Key{"kind", &Placement::kind}, Key{"team", &Placement::team},
    Key{"at", &Placement::at, required}, Key{"facing", &Placement::facing}, Key{"enters", &Placement::enters},
    Key{"parameters", &Placement::parameters}, Key{"facts", &Placement::facts}};

template <> inline constexpr auto keys<Trap> = std::tuple{
    Key{"name", &Trap::name, required}, Key{"at", &Trap::at, required}, Key{"damage", &Trap::damage}};

template <> inline constexpr auto keys<Hazard> = std::tuple{
    Key{"name", &Hazard::name, required}, Key{"at", &Hazard::at, required}, Key{"size", &Hazard::size},
    Key{"damage", &Hazard::damage}, Key{"from", &Hazard::from}, Key{"until", &Hazard::until}};

template <> inline constexpr auto keys<TimedEvent> = std::tuple{
    Key{"tick", &TimedEvent::tick, required}, Key{"every", &TimedEvent::every}, Key{"help", &TimedEvent::help},
    Key{"agent", &TimedEvent::agent}, Key{"team", &TimedEvent::team}, Key{"parameters", &TimedEvent::parameters},
    Key{"facts", &TimedEvent::facts}, Key{"event", &TimedEvent::event}, Key{"arguments", &TimedEvent::arguments},
    Key{"sound", &TimedEvent::sound}, Key{"remove", &TimedEvent::remove}};

template <> inline constexpr auto keys<Input> = std::tuple{
    Key{"tick", &Input::tick, required}, Key{"agent", &Input::agent, required}, Key{"do", &Input::command, required},
    Key{"at", &Input::at}, Key{"target", &Input::target}};

template <> inline constexpr auto keys<Direction> = std::tuple{
    Key{"kind", &Direction::kind, required}, Key{"team", &Direction::team}, Key{"parameters", &Direction::parameters}};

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
    Key{"pass_rate", &ScenarioTest::passRate}, Key{"ticks", &ScenarioTest::ticks},
    Key{"parameters", &ScenarioTest::parameters}, Key{"measures", &ScenarioTest::measures},
    Key{"expect", &ScenarioTest::expect}, Key{"variants", &ScenarioTest::variants},
    Key{"compare", &ScenarioTest::compare}};

template <> inline constexpr auto keys<Scenario> = std::tuple{
    Key{"name", &Scenario::name, required}, Key{"help", &Scenario::help}, Key{"distance", &Scenario::distance},
    Key{"turns", &Scenario::turns}, Key{"muffling", &Scenario::muffling}, Key{"parameters", &Scenario::parameters},
    Key{"end", &Scenario::end}, Key{"map", &Scenario::map},
    Key{"director", &Scenario::director}, Key{"agents", &Scenario::agents},
    Key{"items", &Scenario::items}, Key{"traps", &Scenario::traps}, Key{"hazards", &Scenario::hazards},
    Key{"timeline", &Scenario::timeline}, Key{"inputs", &Scenario::inputs},
    Key{"tests", &Scenario::tests}};

template <> inline constexpr auto keys<NodePosition> = std::tuple{
    Key{"id", &NodePosition::id, required}, Key{"x", &NodePosition::x, required}, Key{"y", &NodePosition::y, required}};

template <> inline constexpr auto keys<GraphLayout> = std::tuple{
    Key{"graph", &GraphLayout::graph, required}, Key{"nodes", &GraphLayout::nodes}};

template <> inline constexpr auto keys<Project> = std::tuple{
    Key{"name", &Project::name}, Key{"help", &Project::help}, Key{"time_unit", &Project::timeUnit},
    Key{"distance", &Project::distance}, Key{"takeover", &Project::takeover}, Key{"vocabulary", &Project::vocabulary},
    Key{"teams", &Project::teams}, Key{"parameters", &Project::parameters}, Key{"variables", &Project::variables},
    Key{"team_values", &Project::teamValues}, Key{"assessments", &Project::assessments},
    Key{"considerations", &Project::considerations},
    Key{"graphs", &Project::graphs}, Key{"brains", &Project::brains}, Key{"kinds", &Project::kinds},
    Key{"scenarios", &Project::scenarios}, Key{"layout", &Project::layout}};
// clang-format on

template <class T>
concept IsRecord = std::tuple_size_v<decltype(keys<T>)>
!= 0;

template <class Record, class Visit>
void forEachKey(Visit visit) {
    std::apply([&](const auto&... key) { (visit(key), ...); }, keys<Record>);
}

} // namespace nerve::format
