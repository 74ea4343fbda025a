#include "tests/core/sim/scenes.h"

#include "core/base/text.h"
#include "tests/core/harvest.h"

#include <cmath>

namespace nerve::test {
namespace {

Graph graphOf(const std::string& name, const std::string& deed) {
    const std::size_t open = deed.find('(');
    Json arguments = Json::object();
    for (const QString& argument :
         QString::fromStdString(deed.substr(open + 1, deed.size() - open - 2)).split(';', Qt::SkipEmptyParts))
        arguments.set(argument.section(':', 0, 0).trimmed().toStdString(), argument.section(':', 1).toStdString());
    return {name,
            "do",
            {{.id = "do",
              .type = "action",
              .settings = Json().set("action", deed.substr(0, open)).set("arguments", arguments)}}};
}

} // namespace

Project sceneOf(const std::map<std::string, std::string>& deeds, const std::string& scenario) {
    Project project = projectFrom(R"(
        `distance`: `tile`,
        `vocabulary`: {
          `enumerations`: [{`name`: `Weapon`, `members`: [`gun`]}, {`name`: `Spawn`, `members`: [`idler`]}],
          `attributes`: [{`name`: `health`, `default`: 100}, {`name`: `max_health`, `default`: 100},
            {`name`: `speed`, `default`: 1}, {`name`: `armour`, `default`: 0}, {`name`: `energy`}, {`name`: `max_energy`},
            {`name`: `upkeep`}, {`name`: `tank`, `type`: `bool`}, {`name`: `noise`}, {`name`: `goal`, `type`: `vector`},
            {`name`: `leader`, `type`: `entity`}, {`name`: `attacker`, `type`: `entity`}, {`name`: `attacked_at`},
            {`name`: `weapons`, `type`: `table`, `capacity`: 1, `fields`: [{`name`: `name`, `type`: `Weapon`},
              {`name`: `range`, `default`: 20}, {`name`: `damage`, `default`: 1}, {`name`: `rate`, `default`: 1},
              {`name`: `magazine`}, {`name`: `reload`}, {`name`: `pierce`}, {`name`: `noise`}, {`name`: `energy`}]}],
          `actions`: [{`name`: `hold`}, {`name`: `move_to`, `parameters`: [{`name`: `to`, `type`: `vector`}]},
            {`name`: `wander`, `parameters`: [{`name`: `radius`}]}, {`name`: `turn`, `parameters`: [{`name`: `by`}]},
            {`name`: `spawn`, `parameters`: [{`name`: `kind`, `type`: `Spawn`}, {`name`: `cost`}]},
            {`name`: `call`, `parameters`: [{`name`: `what`, `type`: `Event`}, {`name`: `radius`}]}],
          `queries`: [{`name`: `can_reach`, `parameters`: [{`name`: `place`, `type`: `vector`}, {`name`: `range`}]}],
          `events`: [{`name`: `help`, `parameters`: [{`name`: `level`, `default`: 1}]}]},
        `teams`: [{`name`: `us`, `enemies`: [`them`]}, {`name`: `them`}],
        `parameters`: [{`name`: `sight`, `value`: 30}],
        `brains`: [{`name`: `idler`, `senses`: {`cones`: [{`range`: `sight`}]}}],
        `kinds`: [{`name`: `thing`}, {`name`: `idler`, `brain`: `idler`}],
        `scenarios`: [{`name`: `s`, )" +
                                  scenario + "}]");
    for (const char* name : {"attack", "hack", "hide", "back_away"})
        project.vocabulary.actions.push_back({name, {{"it", "entity"}}});
    for (const char* name : {"drain", "repair", "give_energy"})
        project.vocabulary.actions.push_back({name, {{"it", "entity"}, {"amount"}}});
    for (const auto& [name, deed] : deeds) {
        project.graphs.push_back(graphOf(name, deed));
        project.brains.push_back({.name = name, .senses = project.brains[0].senses, .graphs = {name}});
        project.kinds.push_back({name, name});
    }
    return project;
}

Run::Run(const Project& project, const sim::RunSetup& setup) {
    auto created = sim::Simulation::create(harvested(project), setup);
    if (!created)
        throw std::runtime_error(created.diagnostics.errorText());
    simulation = std::move(*created);
    simulation->step();
}

void Run::runTo(int tick) const {
    while (simulation->state().tick < tick)
        simulation->step();
}

const sim::Body& Run::operator[](const std::string& name) const {
    return simulation->state().bodies.at(indexOfNamed(simulation->state().bodies, name));
}

double Run::read(const std::string& agent, const std::string& expression) const {
    const sim::Minds& minds = simulation->minds();
    const auto watch = api::createWatch(minds.program(), expression);
    if (!watch)
        throw std::runtime_error(watch.diagnostics.errorText());
    const auto values =
        api::readWatch(minds.world(), minds.agent(indexOfNamed(simulation->state().bodies, agent)), watch->get());
    return values.empty() ? NAN : sim::numberIn(values[0]).value_or(NAN);
}

std::string Run::follow(const std::string& agent, const std::string& expression, int ticks) const {
    std::vector<std::string> values;
    for (int i = 0; i < ticks; ++i, simulation->step()) {
        const double value = read(agent, expression);
        values.push_back(std::isnan(value) ? "-" : formatNumber(std::round(value * 1e6) / 1e6));
    }
    return join(values, " ");
}

} // namespace nerve::test
