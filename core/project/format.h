// The keys of the project file, in canonical order. Reading, writing and the schema all follow this one list.
#pragma once

#include "core/project/brain_test_format.h"
#include "core/project/project.h"
#include "core/project/scenario_format.h"

namespace nerve::format {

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
    Key{"duration", &StandIn::duration}, Key{"succeeds", &StandIn::succeeds}, Key{"effects", &StandIn::effects},
    Key{"reason", &StandIn::reason}, Key{"wind_down", &StandIn::windDown}};

template <> inline constexpr auto keys<EventType> = std::tuple{
    Key{"name", &EventType::name, required}, Key{"help", &EventType::help}, Key{"parameters", &EventType::parameters}};

template <> inline constexpr auto keys<JobType> = std::tuple{
    Key{"name", &JobType::name, required}, Key{"priority", &JobType::priority}, Key{"help", &JobType::help},
    Key{"parameters", &JobType::parameters}};

template <> inline constexpr auto keys<Action> = std::tuple{
    Key{"name", &Action::name, required}, Key{"help", &Action::help}, Key{"parameters", &Action::parameters},
    Key{"outputs", &Action::outputs}, Key{"reasons", &Action::reasons}, Key{"channels", &Action::channels},
    Key{"slow_abort", &Action::slowAbort}, Key{"ends_turn", &Action::endsTurn},
    Key{"stand_in", &Action::standIn}};

template <> inline constexpr auto keys<Query> = std::tuple{
    Key{"name", &Query::name, required}, Key{"type", &Query::type}, Key{"slow", &Query::slow},
    Key{"cache", &Query::cache}, Key{"cache_size", &Query::cacheSize}, Key{"stand_in", &Query::standIn},
    Key{"help", &Query::help}, Key{"parameters", &Query::parameters}, Key{"fields", &Query::fields}};

template <> inline constexpr auto keys<Vocabulary> = std::tuple{
    Key{"enumerations", &Vocabulary::enumerations}, Key{"attributes", &Vocabulary::attributes},
    Key{"actions", &Vocabulary::actions}, Key{"queries", &Vocabulary::queries}, Key{"events", &Vocabulary::events},
    Key{"jobs", &Vocabulary::jobs}, Key{"marks", &Vocabulary::marks}};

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
    Key{"over", &Assessment::over}, Key{"places", &Assessment::places}, Key{"capacity", &Assessment::capacity},
    Key{"inputs", &Assessment::inputs}, Key{"filters", &Assessment::filters}, Key{"columns", &Assessment::columns},
    Key{"summaries", &Assessment::summaries}};

template <> inline constexpr auto keys<Node> = std::tuple{
    Key{"id", &Node::id, required}, Key{"type", &Node::type, required}, Key{"label", &Node::label},
    Key{"disabled", &Node::isOff}, Key{"help", &Node::help}, Key{"children", &Node::children}};

template <> inline constexpr auto keys<Graph> = std::tuple{
    Key{"name", &Graph::name, required}, Key{"help", &Graph::help}, Key{"ports", &Graph::ports},
    Key{"variables", &Graph::variables}, Key{"root", &Graph::root}, Key{"nodes", &Graph::nodes}};

template <> inline constexpr auto keys<Cone> = std::tuple{
    Key{"range", &Cone::range}, Key{"half_angle", &Cone::halfAngle}, Key{"dwell", &Cone::dwell}};

template <> inline constexpr auto keys<Senses> = std::tuple{
    Key{"cones", &Senses::cones}, Key{"hearing", &Senses::hearing}, Key{"forget_orphaned", &Senses::forgetOrphaned},
    Key{"forget_assumed", &Senses::forgetAssumed},
    Key{"acknowledge", &Senses::acknowledge}, Key{"forget", &Senses::forget}};

template <> inline constexpr auto keys<Insight> = std::tuple{
    Key{"name", &Insight::name, required}, Key{"type", &Insight::type}, Key{"value", &Insight::value},
    Key{"help", &Insight::help}};

template <> inline constexpr auto keys<Brain> = std::tuple{
    Key{"name", &Brain::name, required}, Key{"help", &Brain::help}, Key{"director", &Brain::isDirector},
    Key{"team", &Brain::isTeam}, Key{"query_budget", &Brain::queryBudget},
    Key{"insights", &Brain::insights}, Key{"senses", &Brain::senses}, Key{"assessments", &Brain::assessments},
    Key{"job_capacity", &Brain::jobCapacity}, Key{"graphs", &Brain::graphs}};

template <> inline constexpr auto keys<Kind> = std::tuple{
    Key{"name", &Kind::name, required}, Key{"help", &Kind::help}, Key{"extends", &Kind::extends},
    Key{"brain", &Kind::brain}, Key{"slots", &Kind::boundGraphs},
    Key{"prop_capacity", &Kind::propCapacity}, Key{"parameters", &Kind::parameters}, Key{"facts", &Kind::facts}};

template <> inline constexpr auto keys<GraphSlot> = std::tuple{
    Key{"name", &GraphSlot::name, required}, Key{"default", &GraphSlot::initial}, Key{"graphs", &GraphSlot::graphs},
    Key{"help", &GraphSlot::help}};

template <> inline constexpr auto keys<Include> = std::tuple{
    Key{"file", &Include::file, required}, Key{"as", &Include::as}};

template <> inline constexpr auto keys<NodePosition> = std::tuple{
    Key{"id", &NodePosition::id, required}, Key{"x", &NodePosition::x, required}, Key{"y", &NodePosition::y, required}};

template <> inline constexpr auto keys<Remark> = std::tuple{
    Key{"id", &Remark::id, required}, Key{"text", &Remark::text}, Key{"colour", &Remark::colour}, Key{"x", &Remark::x},
    Key{"y", &Remark::y}, Key{"width", &Remark::width}, Key{"height", &Remark::height}, Key{"nodes", &Remark::nodes}};

template <> inline constexpr auto keys<GraphLayout> = std::tuple{
    Key{"graph", &GraphLayout::graph, required}, Key{"direction", &GraphLayout::direction},
    Key{"folded", &GraphLayout::folded}, Key{"nodes", &GraphLayout::nodes}, Key{"remarks", &GraphLayout::remarks}};

template <> inline constexpr auto keys<Project> = std::tuple{
    Key{"name", &Project::name}, Key{"help", &Project::help}, Key{"time_unit", &Project::timeUnit},
    Key{"distance", &Project::distance}, Key{"up", &Project::up}, Key{"takeover", &Project::takeover},
    Key{"includes", &Project::includes}, Key{"vocabulary", &Project::vocabulary},
    Key{"teams", &Project::teams}, Key{"parameters", &Project::parameters}, Key{"variables", &Project::variables},
    Key{"team_values", &Project::teamValues}, Key{"assessments", &Project::assessments},
    Key{"considerations", &Project::considerations}, Key{"slots", &Project::graphSlots},
    Key{"graphs", &Project::graphs}, Key{"brains", &Project::brains}, Key{"kinds", &Project::kinds},
    Key{"scenarios", &Project::scenarios}, Key{"tests", &Project::tests}, Key{"layout", &Project::layout}};
// clang-format on

template <class T>
concept IsRecord = std::tuple_size_v<decltype(keys<T>)>
!= 0;

template <class Record, class Visit>
void forEachKey(Visit visit) {
    std::apply([&](const auto&... key) { (visit(key), ...); }, keys<Record>);
}

} // namespace nerve::format
