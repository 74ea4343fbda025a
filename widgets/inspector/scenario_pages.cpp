// The inspector's pages for a scenario as a whole, and for the list of them.
#include "widgets/inspector/scenario_pages.h"

#include "core/expr/syntax.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_edits.h"

namespace nerve::ui {
namespace {

constexpr std::size_t mostListed = 40;

QString carryOut(Workspace& workspace, ScenarioEdit edit) {
    workspace.document().apply(std::move(edit.command));
    if (!edit.made.section.empty())
        workspace.selection().select(edit.made);
    return edit.refusal;
}

void addMapSize(Page& page, const Scenario& scenario) {
    const Terrain terrain(scenario);
    for (const bool isWidth : {true, false}) {
        Row& row = page.field(Row::Kind::code, isWidth ? "map.width" : "map.height",
                              isWidth ? Page::tr("Width") : Page::tr("Height"),
                              std::to_string(isWidth ? terrain.width() : terrain.height()), {});
        row.apply = [workspace = &page.workspace(), name = scenario.name, isWidth, width = std::max(1, terrain.width()),
                     height = std::max(1, terrain.height())](const QString& text) {
            const int side = wholeFromText(text.toStdString()).value_or(0);
            return carryOut(*workspace,
                            resizeMap(workspace->project(), name, isWidth ? side : width, isWidth ? height : side));
        };
        acceptOnlyNumbers(row, true, false);
        row.help = Page::tr("In tiles. Press Enter to resize the map.");
        row.place = Place{"scenario", scenario.name}.at(isWidth ? "map" : "map.height");
        row.label = Row::Label::beside;
        row.waitsForEnter = true;
    }
}

void addEnding(const Form<Scenario>& whole) {
    const Form<Ending> form{{whole.page, whole.placeOf("end."), "end.", whole.change}, whole[&Scenario::end]};
    form.page.heading(Page::tr("The run ends"));
    form.number("ticks", Page::tr("At tick"), form[&Ending::ticks]);
    form.toggle("victory", Page::tr("When no enemies are left"), form[&Ending::victory]);
    form.number("clear", Page::tr("Once apart by"), form[&Ending::clear], Page::tr("never")).help =
        Page::tr("Enemies have been within this distance of each other, and now none are.");
    form.code("when", Page::tr("When this is true"), form[&Ending::when], Page::tr("never")).help =
        Page::tr("For the director, a squad or any living agent.");
    form.kept();
}

void addRules(const Form<Scenario>& form) {
    form.page.heading(Page::tr("Rules"));
    form.option("distance", Page::tr("Distance"), form[&Scenario::distance], {"straight", "tile"},
                Page::tr("%1, as the project").arg(toQt(form.page.project().distance)));
    Row& turns = form.option("turns", Page::tr("Turns"), form[&Scenario::turns], {"together", "by_speed"});
    turns.captions = QStringList{Page::tr("together"), Page::tr("by speed")};
    turns.help = Page::tr("Together, all decide on the same facts. By speed, each acts before the next one looks.");
    form.number("muffling", Page::tr("Muffling"), form[&Scenario::muffling]).help =
        Page::tr("What each tile of wall takes from a sound's radius.");
    form.number("latency", Page::tr("Latency"), form[&Scenario::latency]).help =
        Page::tr("The ticks that a slow query takes.");
}

void addDirection(const Form<Scenario>& form) {
    Page& page = form.page;
    const Held<std::optional<Direction>> director = form[&Scenario::director];
    Row& kind = form.row(Row::Kind::option, "director", Page::tr("Director"), director.now ? director.now->kind : "",
                         [reach = director.reach, old = director.now](Command& command, const std::string& name) {
                             Direction direction = old.value_or(Direction());
                             direction.kind = name;
                             command.replace(reach, name.empty() ? std::nullopt : std::optional(direction));
                         });
    kind.label = Row::Label::beside;
    kind.placeholder = Page::tr("none");
    kind.options = QStringList{QString()} + kindsWithRole(page, &Brain::isDirector);
    if (director.now)
        page.link(Page::tr("Its team and parameters"), form.place.in("director", director.now->kind));
    else
        page.button("director.add", Page::tr("Add a new director"),
                    [name = form->name](const Project& now) { return addDirector(now, name); });
}

void addSquads(const Form<Scenario>& whole) {
    Page& page = whole.page;
    const QStringList kinds = kindsWithRole(page, &Brain::isTeam);
    const Entries<Squad> squads{whole, "squad", whole[&Scenario::squads]};
    if (kinds.empty() && squads.size() == 0)
        return;
    page.heading(Page::tr("Squads"));
    for (std::size_t i = 0; i < squads.size(); ++i) {
        const Form<Squad> form = squads.form(i);
        page.link(toQt(form->name), form.place);
        squads.tools(i);
        form.option("kind", Page::tr("Kind"), form[&Squad::kind], kinds);
        addTeam(form, form[&Squad::team]).help =
            Page::tr("It leads those of this team who have no squad of their own.");
    }
    squads.addButton(Page::tr("Add a squad"),
                     {nextName("squad", entityNames(whole.held.now)), kinds.value(0).toStdString(),
                      whole->agents.empty() ? std::string() : whole->agents.front().team});
}

// A link to each entry. The map and the entries' own pages lead to the rest of a long list.
template <class Entry, class Caption>
Entries<Entry> addLinks(const Form<Scenario>& form, const char* part, std::vector<Entry> Scenario::*list,
                        const Caption& caption, std::size_t most = mostListed) {
    const Entries<Entry> entries{form, part, form[list]};
    for (std::size_t i = 0; i < std::min(entries.size(), most); ++i) {
        form.page.link(caption(entries.list.now[i]), form.place.in(part, entries.nameOf(i)));
        entries.tools(i);
    }
    if (entries.size() > most)
        form.page.note(Page::tr("and %1 more").arg(entries.size() - most));
    return entries;
}

void addCast(const Form<Scenario>& form) {
    Page& page = form.page;
    const auto withKind = [](const Placement& placed) { return toQt(placed.name + " · " + placed.kind); };
    const auto byName = [](const auto& entry) { return toQt(entry.name); };
    page.heading(Page::tr("Agents"));
    if (form->agents.empty())
        page.note(Page::tr("Choose Agent beside the map, and click a tile."));
    addLinks(form, "agent", &Scenario::agents, withKind);
    addOpponentButton(page, form->name);
    page.link(Page::tr("Teams and their relations"), {"team"});
    if (!form->items.empty())
        page.heading(Page::tr("Items"));
    addLinks(form, "item", &Scenario::items, withKind);
    if (!form->traps.empty() || !form->hazards.empty())
        page.heading(Page::tr("Traps and hazards"));
    addLinks(form, "trap", &Scenario::traps, byName);
    addLinks(form, "hazard", &Scenario::hazards, byName);
}

void addTimelineAndTests(const Form<Scenario>& form) {
    Page& page = form.page;
    page.heading(Page::tr("Timed events"));
    const Entries<TimedEvent> events =
        addLinks(form, timedEventPart, &Scenario::timeline, [](const TimedEvent& event) { return summaryOf(event); });
    Row& adding = events.addButton(Page::tr("Add a timed event"), {.tick = 1});
    adding.key = "timeline.add";
    page.thenSelect(adding, form.place.in(timedEventPart, std::to_string(events.size() + 1)).at("tick"));

    page.heading(Page::tr("Tests"));
    const bool canBeNamed = !form->agents.empty() && expr::isIdentifier(form->agents.front().name);
    const Expectation first{.atEnd = canBeNamed ? form->agents.front().name + ".alive" : "true"};
    addLinks(
        form, "test", &Scenario::tests, [](const ScenarioTest& test) { return toQt(test.name); }, form->tests.size())
        .addNamedButton(Page::tr("Add a test"), "test", {.expect = {first}});
}

void addInputs(const Form<Scenario>& form) {
    constexpr std::size_t mostInputs = 5;
    if (form->inputs.empty())
        return;
    form.page.heading(Page::tr("Recorded inputs"));
    addLinks(
        form, "input", &Scenario::inputs, [](const Input& input) { return summaryOf(input); }, mostInputs);
    form.page.button("inputs", Page::tr("Remove its recorded inputs (%1)").arg(form->inputs.size()),
                     [reach = form[&Scenario::inputs].reach, change = form.change](const Project&) {
                         Command command{Page::tr("remove the recorded inputs"), change};
                         command.replace(reach, std::vector<Input>());
                         return command;
                     });
}

void describeScenarios(Page& page) {
    const std::vector<Scenario>& scenarios = page.project().scenarios;
    page.title(Page::tr("Scenarios"),
               Page::tr("A map with agents, on which brains are tried. The first is the default."));
    for (std::size_t i = 0; i < scenarios.size(); ++i) {
        page.link(toQt(scenarios[i].name), {"scenario", scenarios[i].name});
        page.entryTools(
            "scenario" + std::to_string(i + 1), i, scenarios.size(),
            [i, name = scenarios[i].name](const Project&, ListEdit edit) {
                return listCommand(std::mem_fn(&Project::scenarios), i, edit, name, {Change::Kind::scenario, name});
            });
    }
    editButton(page, "scenario.add", Page::tr("New scenario"), addScenario);
}

} // namespace

Row& editButton(Page& page, std::string key, const QString& title, std::function<ScenarioEdit(const Project&)> edit) {
    Row& row = page.trigger(std::move(key), title, {});
    row.apply = [workspace = &page.workspace(), edit = std::move(edit)](const QString&) {
        return carryOut(*workspace, edit(workspace->project()));
    };
    return row;
}

void addOpponentButton(Page& page, const std::string& scenario) {
    editButton(page, "opponent.add", Page::tr("Add an opponent"), [scenario](const Project& project) {
        return placeOpponent(project, scenario);
    }).help = Page::tr("A ready-made intruder to try a brain against. It roams, and attacks whom it sees.");
}

void addPartTools(Page& page, const Place& part) {
    page.link(Page::tr("In scenario %1").arg(toQt(part.item)), {"scenario", part.item});
    const auto add = [&](const char* key, const char* icon, const QString& title, auto* edit) {
        Row& row = editButton(page, key, title, [part, edit](const Project& project) { return edit(project, part); });
        row.kind = Row::Kind::tool;
        row.icon = icon;
    };
    add("duplicate", "map-duplicate", Page::tr("Duplicate"), &duplicateThing);
    add("delete", "delete", Page::tr("Delete"), &deleteThing);
}

QStringList kindsWithRole(const Page& page, bool Brain::*role) {
    QStringList names;
    for (const Kind& kind : page.resolved().kinds)
        if (const Brain* brain = findNamed(page.project().brains, kind.brain); brain && brain->*role)
            names << toQt(kind.name);
    return names;
}

Row& addTeam(const FormRows& form, const Held<std::string>& team) {
    return form.option("team", Page::tr("Team"), team, toQtList(namesOf(form.page.project().teams)), Page::tr("none"));
}

ValueRows valuesOf(const FormRows& form, const Scenario& scenario) {
    return {form.page, form.place, toQtList(entityNames(scenario))};
}

void describeScenario(Page& page, const Place& place) {
    if (place.item.empty())
        return describeScenarios(page);
    const Held<std::vector<Scenario>> all = wholeProject(page)[&Project::scenarios];
    const int index = indexOfNamed(all.now, place.item);
    if (index < 0)
        return;
    const Form<Scenario> form{{page, {"scenario", place.item}, {}, {Change::Kind::scenario, place.item}},
                              all.entry(index)};
    if (describeScenarioPart(form, place) || describeScenarioTest(form, place))
        return;
    page.title(toQt(form->name), Page::tr("scenario"));
    form.name();
    form.notes();
    addMapSize(page, form.held.now);
    addCast(form);
    addEnding(form);
    addTimelineAndTests(form);
    addMetrics(form);
    addRules(form);
    addDirection(form);
    addSquads(form);
    addInputs(form);
    form.overrides(form[&Scenario::parameters], valuesOf(form, form.held.now));
    page.heading({});
    editButton(page, "duplicate", Page::tr("Duplicate this scenario"),
               [name = form->name](const Project& project) { return duplicateScenario(project, name); });
    editButton(page, "delete", Page::tr("Delete this scenario"),
               [name = form->name](const Project& project) { return deleteScenario(project, name); });
}

} // namespace nerve::ui
