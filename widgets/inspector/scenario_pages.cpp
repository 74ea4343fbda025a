// The inspector's pages for a scenario as a whole, and for the list of them.
#include "widgets/inspector/scenario_pages.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_edits.h"

namespace nerve::ui {
namespace {

constexpr std::size_t mostListed = 40;

QString carryOut(Workspace& workspace, ScenarioEdit edit, const std::string& field = {}) {
    workspace.document().apply(std::move(edit.command));
    if (!edit.made.section.empty())
        workspace.selection().select(edit.made.at(field));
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

void addEnding(const PartForm<Scenario>& whole) {
    const auto find = [](Scenario& changed) -> Ending& { return changed.end; };
    const PartForm<Ending> form{{whole.page, scenarioSection, whole.place, find}, whole.part.end, "end."};
    form.page.heading(Page::tr("The run ends"));
    form.figure("ticks", Page::tr("At tick"), &Ending::ticks);
    form.toggle("victory", Page::tr("When no enemies are left"), &Ending::victory);
    form.figure("clear", Page::tr("Once apart by"), &Ending::clear, Page::tr("never")).help =
        Page::tr("Enemies have been within this distance of each other, and now none are.");
    Row& when = form.text(Row::Kind::code, "when", Page::tr("When this is true"), &Ending::when);
    when.placeholder = Page::tr("never");
    when.help = Page::tr("For the director, a squad or any living agent.");
}

void addRules(const PartForm<Scenario>& form) {
    form.page.heading(Page::tr("Rules"));
    form.choice("distance", Page::tr("Distance"), &Scenario::distance, {"straight", "tile"},
                Page::tr("as the project: %1").arg(toQt(form.page.project().distance)));
    Row& turns = form.choice("turns", Page::tr("Turns"), &Scenario::turns, {"together", "by_speed"});
    turns.captions = QStringList{Page::tr("together"), Page::tr("by speed")};
    turns.help = Page::tr("Together, all decide on the same facts. By speed, each acts before the next one looks.");
    form.figure("muffling", Page::tr("Muffling"), &Scenario::muffling).help =
        Page::tr("What each tile of wall takes from a sound's radius.");
    form.figure("latency", Page::tr("Latency"), &Scenario::latency).help =
        Page::tr("The ticks that a slow query takes.");
}

void addDirection(const PartForm<Scenario>& form) {
    Page& page = form.page;
    const Scenario& scenario = form.part;
    Row& kind =
        form.add(Row::Kind::option, "director", Page::tr("Director"), scenario.director ? scenario.director->kind : "",
                 [](Scenario& changed, const std::string& name) {
                     Direction direction = changed.director.value_or(Direction());
                     direction.kind = name;
                     changed.director = name.empty() ? std::nullopt : std::optional(direction);
                 });
    kind.label = Row::Label::beside;
    kind.placeholder = Page::tr("none");
    kind.options << QString();
    for (const Kind& each : page.resolved().kinds)
        if (const Brain* brain = findNamed(page.project().brains, each.brain); brain && brain->isDirector)
            kind.options << toQt(each.name);
    if (scenario.director)
        page.link(Page::tr("Its team and parameters"), form.place.in("director", scenario.director->kind));
    else
        page.button("director.add", Page::tr("Add a new director"),
                    [name = scenario.name](const Project& now) { return addDirector(now, name); });
}

void addSquads(const PartForm<Scenario>& whole) {
    Page& page = whole.page;
    const Scenario& scenario = whole.part;
    std::vector<std::string> kinds;
    for (const Kind& kind : page.resolved().kinds)
        if (const Brain* brain = findNamed(page.project().brains, kind.brain); brain && brain->isTeam)
            kinds.push_back(kind.name);
    if (kinds.empty() && scenario.squads.empty())
        return;
    page.heading(Page::tr("Squads"));
    for (std::size_t i = 0; i < scenario.squads.size(); ++i) {
        const std::string key = "squad" + std::to_string(i + 1);
        const PartForm<Squad> form = whole.entry(&Scenario::squads, i, key);
        const Place place = whole.place.in("squad", form.part.name);
        page.link(toQt(form.part.name), place);
        whole.tools(key, &Scenario::squads, i, form.part.name);
        form.choice("kind", Page::tr("Kind"), &Squad::kind, kinds).place = place.at("kind");
        Row& team = form.team();
        team.place = place.at("team");
        team.help = Page::tr("It leads those of this team who have no squad of their own.");
    }
    const Squad fresh{nextName("squad", entityNames(scenario)), kinds.empty() ? std::string() : kinds.front(),
                      scenario.agents.empty() ? std::string() : scenario.agents.front().team};
    whole.action("squad.add", Page::tr("Add a squad"), [fresh](Scenario& changed) { changed.squads.push_back(fresh); });
}

// A link to each entry. The map and the entries' own pages lead to the rest of a long list.
template <class Entry, class Caption>
void addLinks(const PartForm<Scenario>& form, const char* part, std::vector<Entry> Scenario::*list,
              const Caption& caption, std::size_t most = mostListed) {
    const std::vector<Entry>& entries = form.part.*list;
    for (std::size_t i = 0; i < std::min(entries.size(), most); ++i) {
        std::string id = std::to_string(i + 1);
        const std::string key = part + id;
        if constexpr (requires { entries[i].name; })
            id = entries[i].name;
        form.page.link(caption(entries[i]), form.place.in(part, id));
        form.tools(key, list, i, id);
    }
    if (entries.size() > most)
        form.page.note(Page::tr("and %1 more").arg(entries.size() - most));
}

void addCast(const PartForm<Scenario>& form) {
    Page& page = form.page;
    const Scenario& scenario = form.part;
    const auto withKind = [](const Placement& placed) { return toQt(placed.name + " · " + placed.kind); };
    const auto byName = [](const auto& entry) { return toQt(entry.name); };
    page.heading(Page::tr("Agents"));
    if (scenario.agents.empty())
        page.note(Page::tr("Choose Agent beside the map, and click a tile."));
    addLinks(form, "agent", &Scenario::agents, withKind);
    page.link(Page::tr("Teams and their relations"), {"team"});
    if (!scenario.items.empty())
        page.heading(Page::tr("Items"));
    addLinks(form, "item", &Scenario::items, withKind);
    if (!scenario.traps.empty() || !scenario.hazards.empty())
        page.heading(Page::tr("Traps and hazards"));
    addLinks(form, "trap", &Scenario::traps, byName);
    addLinks(form, "hazard", &Scenario::hazards, byName);
}

void addTimelineAndTests(const PartForm<Scenario>& form) {
    Page& page = form.page;
    const Scenario& scenario = form.part;
    page.heading(Page::tr("Timed events"));
    addLinks(form, timedEventPart, &Scenario::timeline, [](const TimedEvent& event) { return summaryOf(event); });
    page.thenSelect(form.action("timeline.add", Page::tr("Add a timed event"),
                                [](Scenario& changed) { changed.timeline.push_back({.tick = 1}); }),
                    form.place.in(timedEventPart, std::to_string(scenario.timeline.size() + 1)).at("tick"));

    page.heading(Page::tr("Tests"));
    addLinks(
        form, "test", &Scenario::tests, [](const ScenarioTest& test) { return toQt(test.name); },
        scenario.tests.size());
    const ScenarioTest fresh{.name = nextName("test", namesOf(scenario.tests)), .expect = {{.atEnd = "true"}}};
    page.thenSelect(
        form.action("test.add", Page::tr("Add a test"), [fresh](Scenario& changed) { changed.tests.push_back(fresh); }),
        form.place.in("test", fresh.name).at("name"));
}

void addInputs(const PartForm<Scenario>& form) {
    if (form.part.inputs.empty())
        return;
    form.page.heading(Page::tr("Recorded inputs"));
    addLinks(
        form, "input", &Scenario::inputs, [](const Input& input) { return summaryOf(input); }, 5);
    form.action("inputs", Page::tr("Remove its recorded inputs (%1)").arg(form.part.inputs.size()),
                [](Scenario& changed) { changed.inputs.clear(); });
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

Row& editButton(Page& page, std::string key, const QString& title, std::function<ScenarioEdit(const Project&)> edit,
                const std::string& field) {
    Row& row = page.trigger(std::move(key), title, {});
    row.apply = [workspace = &page.workspace(), edit = std::move(edit), field](const QString&) {
        return carryOut(*workspace, edit(workspace->project()), field);
    };
    return row;
}

void addPartTools(Page& page, const Place& part) {
    const auto add = [&](const char* key, const char* icon, const QString& title, auto* edit) {
        Row& row = editButton(page, key, title, [part, edit](const Project& project) { return edit(project, part); });
        row.kind = Row::Kind::tool;
        row.icon = icon;
    };
    add("duplicate", "map-duplicate", Page::tr("Duplicate"), &duplicateThing);
    add("delete", "delete", Page::tr("Delete"), &deleteThing);
}

void selectRenamed(Page& page, Row& row, const Place& part, const std::vector<std::string>& taken) {
    row.help = Page::tr("Press Enter to rename it.");
    row.apply = [apply = row.apply, workspace = &page.workspace(), part, taken](const QString& text) {
        const std::string name = text.trimmed().toStdString();
        const Scenario* scenario = findNamed(workspace->project().scenarios, part.item);
        if (name == part.partId || !scenario)
            return QString();
        if (name.empty() || std::find(taken.begin(), taken.end(), name) != taken.end())
            return name.empty() ? Page::tr("Enter a name.") : Page::tr("That name is taken.");
        apply(toQt(name));
        if (workspace->selection().place().at({}) == part)
            workspace->selection().select(part.in(part.part, name));
        return QString();
    };
}

void describeScenario(Page& page, const Place& place) {
    if (place.item.empty())
        return describeScenarios(page);
    const Scenario* scenario = findNamed(page.project().scenarios, place.item);
    if (!scenario || describeScenarioPart(page, *scenario, place) || describeScenarioTest(page, *scenario, place))
        return;
    PartForm<Scenario> form{fieldsOf(page, scenarioSection, place), *scenario};
    form.entities = toQtList(entityNames(*scenario));
    page.title(toQt(scenario->name), Page::tr("scenario"));
    page.nameField(form.place, scenario->name);
    form.note();
    addMapSize(page, *scenario);
    addCast(form);
    addEnding(form);
    addTimelineAndTests(form);
    addRules(form);
    addDirection(form);
    addSquads(form);
    addInputs(form);
    form.overrides(*scenario);
    page.kept(scenario->unknown);
    page.heading({});
    editButton(page, "duplicate", Page::tr("Duplicate this scenario"),
               [name = scenario->name](const Project& project) { return duplicateScenario(project, name); });
    editButton(page, "delete", Page::tr("Delete this scenario"),
               [name = scenario->name](const Project& project) { return deleteScenario(project, name); });
}

} // namespace nerve::ui
