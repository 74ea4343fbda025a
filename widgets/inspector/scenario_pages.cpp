// The inspector's pages for a scenario, its agents and items, its squads and its director.
#include "widgets/document/graph_edits.h"
#include "widgets/inspector/list_form.h"
#include "widgets/inspector/record_fields.h"

namespace nerve::ui {
namespace {

void addSquadChoice(const Fields<Scenario, Placement>& fields, const Scenario& scenario, const Placement& placed,
                    const Json& inherited) {
    Row& row = fields.add(Row::Kind::option, "facts.squad", Page::tr("Squad"), settingText(placed.facts["squad"]),
                          [](Placement& changed, const std::string& name) {
                              setOrErase(changed.facts, "squad", name.empty() ? Json() : Json(name));
                          });
    row.options = QStringList{QString()} + toQtList(namesOf(scenario.squads));
    row.placeholder = inherited.isNull() ? Page::tr("none of its own")
                                         : Page::tr("as its kind: %1").arg(toQt(settingText(inherited)));
    row.help = Page::tr("Without a squad of its own, it is led by the squads of its team.");
}

void describePlacement(Page& page, const Scenario& scenario, const Place& place) {
    const auto list = place.part == "agent" ? &Scenario::agents : &Scenario::items;
    const int index = indexOfNamed(scenario.*list, place.partId);
    const Placement& placed = (scenario.*list)[index];
    const Fields<Scenario, Placement> fields{page,
                                             scenarioSection,
                                             {place.section, place.item, place.part, place.partId},
                                             [=](Scenario& changed) -> Placement& { return (changed.*list)[index]; }};
    page.title(toQt(placed.name), {});
    page.link(Page::tr("In scenario %1").arg(toQt(scenario.name)), {"scenario", scenario.name});
    fields
        .add(Row::Kind::option, "kind", Page::tr("Kind"), placed.kind,
             [](Placement& changed, const std::string& name) { changed.kind = name; })
        .options = toQtList(namesOf(page.project().kinds));
    Row& team = fields.add(Row::Kind::option, "team", Page::tr("Team"), placed.team,
                           [](Placement& changed, const std::string& name) { changed.team = name; });
    team.options = QStringList{QString()} + toQtList(namesOf(page.project().teams));
    team.placeholder = Page::tr("none");
    const Kind* kind = findNamed(page.resolved().kinds, placed.kind);
    const Json inherited = kind ? kind->facts : Json();
    const bool choosesSquad = place.part == "agent" && !scenario.squads.empty();
    if (choosesSquad)
        addSquadChoice(fields, scenario, placed, inherited["squad"]);
    fields.number("at", Page::tr("Column"), placed.at.x, true,
                  [](Placement& changed, double x) { changed.at.x = static_cast<int>(x); });
    fields.number("at.y", Page::tr("Row"), placed.at.y, true,
                  [](Placement& changed, double y) { changed.at.y = static_cast<int>(y); });
    fields.number("facing", Page::tr("Facing, in degrees"), placed.facing, false,
                  [](Placement& changed, double degrees) { changed.facing = degrees; });
    fields.number("enters", Page::tr("Enters at tick"), placed.enters, true,
                  [](Placement& changed, double tick) { changed.enters = static_cast<int>(tick); });
    fields.facts(placed, inherited, choosesSquad ? std::optional<std::string>("squad") : std::nullopt);
    if (place.part == "agent")
        fields.overrides(placed);
}

void addDirection(const Fields<Scenario>& fields, const Scenario& scenario) {
    Page& page = fields.page;
    Row& kind =
        fields.add(Row::Kind::option, "director", Page::tr("Director"),
                   scenario.director ? scenario.director->kind : "", [](Scenario& changed, const std::string& name) {
                       Direction direction = changed.director.value_or(Direction());
                       direction.kind = name;
                       changed.director = name.empty() ? std::nullopt : std::optional(direction);
                   });
    kind.placeholder = Page::tr("none");
    kind.options << QString();
    for (const Kind& each : page.resolved().kinds)
        if (const Brain* brain = findNamed(page.project().brains, each.brain); brain && brain->isDirector)
            kind.options << toQt(each.name);
    if (scenario.director)
        page.link(Page::tr("Its team and parameters"), fields.place.in("director", scenario.director->kind));
    else
        page.button("director.add", Page::tr("Add a new director"),
                    [name = scenario.name](const Project& now) { return addDirector(now, name); });
}

void addSquads(Page& page, const Scenario& scenario) {
    QStringList kinds;
    for (const Kind& kind : page.resolved().kinds)
        if (const Brain* brain = findNamed(page.project().brains, kind.brain); brain && brain->isTeam)
            kinds << toQt(kind.name);
    if (kinds.isEmpty() && scenario.squads.empty())
        return;
    const ListForm<Squad> form{page,
                               scenario.squads,
                               [name = scenario.name](Project& project) -> std::vector<Squad>& {
                                   return findNamed(project.scenarios, name)->squads;
                               },
                               "squad",
                               "squad",
                               {"scenario", scenario.name, "squad"}};
    page.heading(Page::tr("Squads"));
    for (std::size_t i = 0; i < scenario.squads.size(); ++i) {
        form.name(i, Page::tr("Name"));
        Row& kind = form.text(i, Row::Kind::option, "kind", Page::tr("Kind"), &Squad::kind);
        kind.options = kinds;
        kind.placeholder = Page::tr("Choose…");
        Row& team = form.text(i, Row::Kind::option, "team", Page::tr("Team"), &Squad::team);
        team.options = QStringList{QString()} + toQtList(namesOf(page.project().teams));
        team.placeholder = Page::tr("none");
        team.help = Page::tr("It leads those of this team who have no squad of their own.");
        form.removeButton(i);
    }
    form.addButton(Page::tr("Add a squad"),
                   {.kind = kinds.value(0).toStdString(),
                    .team = scenario.agents.empty() ? std::string() : scenario.agents.front().team});
}

void describeDirection(Page& page, const Scenario& scenario, const Place& place) {
    const Fields<Scenario, Direction> fields{page,
                                             scenarioSection,
                                             {place.section, place.item, place.part, place.partId},
                                             [](Scenario& changed) -> Direction& { return *changed.director; }};
    page.title(Page::tr("Director"), toQt(scenario.director->kind));
    page.link(Page::tr("In scenario %1").arg(toQt(scenario.name)), {"scenario", scenario.name});
    Row& team = fields.add(Row::Kind::option, "team", Page::tr("Team"), scenario.director->team,
                           [](Direction& changed, const std::string& name) { changed.team = name; });
    team.options = QStringList{QString()} + toQtList(namesOf(page.project().teams));
    team.placeholder = Page::tr("none");
    team.help = Page::tr("Whose side it counts as friends.");
    fields.overrides(*scenario.director);
}

} // namespace

void describeScenario(Page& page, const Place& place) {
    const Scenario* scenario = findNamed(page.project().scenarios, place.item);
    if (!scenario)
        return;
    if ((place.part == "agent" && findNamed(scenario->agents, place.partId)) ||
        (place.part == "item" && findNamed(scenario->items, place.partId)))
        return describePlacement(page, *scenario, place);
    if (place.part == "director" && scenario->director)
        return describeDirection(page, *scenario, place);
    const Fields<Scenario> fields = fieldsOf(page, scenarioSection, place);
    page.title(toQt(scenario->name), Page::tr("scenario · %1 × %2 tiles")
                                         .arg(scenario->map.empty() ? 0 : countCharacters(scenario->map.front()))
                                         .arg(scenario->map.size()));
    page.note(toQt(scenario->help));
    fields.number("end.ticks", Page::tr("Ends at tick"), scenario->end.ticks, true,
                  [](Scenario& changed, double ticks) { changed.end.ticks = static_cast<int>(ticks); });
    Row& distance = fields.add(Row::Kind::option, "distance", Page::tr("Distance"), scenario->distance,
                               [](Scenario& changed, const std::string& metric) { changed.distance = metric; });
    distance.options = QStringList{QString(), "straight", "tile"};
    distance.placeholder = Page::tr("as the project: %1").arg(toQt(page.project().distance));
    Row& turns = fields.add(Row::Kind::option, "turns", Page::tr("Turns"), scenario->turns,
                            [](Scenario& changed, const std::string& order) { changed.turns = order; });
    turns.options = QStringList{"together", "by_speed"};
    turns.captions = QStringList{Page::tr("together"), Page::tr("by speed")};
    turns.help = Page::tr("Together, all decide on the same facts. By speed, each acts before the next one looks.");
    if (const auto& queries = page.resolved().vocabulary.queries;
        std::any_of(queries.begin(), queries.end(), std::mem_fn(&Query::slow)))
        fields.number("latency", Page::tr("Ticks that a slow query takes"), scenario->latency, true,
                      [](Scenario& changed, double ticks) { changed.latency = static_cast<int>(ticks); });
    addDirection(fields, *scenario);
    if (!scenario->inputs.empty())
        fields.add(Row::Kind::link, "inputs", Page::tr("Remove its recorded inputs (%1)").arg(scenario->inputs.size()),
                   {}, [](Scenario& changed, const std::string&) { changed.inputs.clear(); });
    const auto addLinks = [&](const QString& heading, const char* part, const std::vector<Placement>& list) {
        if (!list.empty())
            page.heading(heading);
        for (const Placement& placed : list)
            page.link(toQt(placed.name + " · " + placed.kind), fields.place.in(part, placed.name));
    };
    addLinks(Page::tr("Agents"), "agent", scenario->agents);
    addLinks(Page::tr("Items"), "item", scenario->items);
    addSquads(page, *scenario);
    fields.overrides(*scenario);
}

} // namespace nerve::ui
