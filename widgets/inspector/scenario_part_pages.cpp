// The inspector's pages for a scenario's agents, items, traps, hazards, squads, director, timed events and inputs.
#include "widgets/inspector/scenario_pages.h"

namespace nerve::ui {
namespace {

constexpr double firstSoundRadius = 12;

void addSquadChoice(const PartForm<Placement>& form, const Scenario& scenario, const Json& inherited) {
    Row& row = form.add(Row::Kind::option, "facts.squad", Page::tr("Squad"), settingText(form.part.facts["squad"]),
                        [](Placement& changed, const std::string& name) {
                            setOrErase(changed.facts, "squad", name.empty() ? Json() : Json(name));
                        });
    row.label = Row::Label::beside;
    row.options = QStringList{QString()} + toQtList(namesOf(scenario.squads));
    row.placeholder = inherited.isNull() ? Page::tr("none of its own")
                                         : Page::tr("as its kind: %1").arg(toQt(settingText(inherited)));
    row.help = Page::tr("Without a squad of its own, it is led by the squads of its team.");
}

// What an agent has where it gives no parameter of its own.
Json inheritedParameters(const Scenario& scenario, const Kind* kind) {
    Json inherited = kind && kind->parameters.isObject() ? kind->parameters : Json();
    for (const std::string& name : scenario.parameters.keys())
        inherited.set(name, scenario.parameters[name]);
    return inherited;
}

void describePlacement(const PartForm<Placement>& form, const Scenario& scenario) {
    Page& page = form.page;
    const Placement& placed = form.part;
    const bool isAgent = form.place.part == "agent";
    const Kind* kind = findNamed(page.resolved().kinds, placed.kind);
    const Json inherited = kind ? kind->facts : Json();
    page.nameField(form.place, placed.name);
    form.choice("kind", Page::tr("Kind"), &Placement::kind, placeableKinds(page.resolved(), !isAgent));
    form.team();
    const bool choosesSquad = isAgent && !scenario.squads.empty();
    if (choosesSquad)
        addSquadChoice(form, scenario, inherited["squad"]);
    form.tile("at", Page::tr("Column"), Page::tr("Row"), &Placement::at);
    form.figure("facing", Page::tr("Facing"), &Placement::facing).help =
        Page::tr("In degrees: 0 is to the right, and 90 down.");
    form.figure("enters", Page::tr("Enters at tick"), &Placement::enters);
    if (kind)
        page.link(Page::tr("Its kind, %1").arg(toQt(kind->name)), {"kind", kind->name});
    if (const Brain* brain = kind ? findNamed(page.project().brains, kind->brain) : nullptr) {
        page.link(Page::tr("Its brain and senses"), {"brain", brain->name});
        for (const std::string& graph : brain->graphs)
            page.link(Page::tr("Its graph %1").arg(toQt(graph)), {"graph", graph});
    }
    form.facts(placed, inherited, choosesSquad ? std::optional<std::string>("squad") : std::nullopt);
    if (isAgent)
        form.overrides(placed, inheritedParameters(scenario, kind));
    else
        form.parameters();
}

void describeTrap(const PartForm<Trap>& form, const Scenario& scenario) {
    form.ownName(namesOf(scenario.traps));
    form.tile("at", Page::tr("Column"), Page::tr("Row"), &Trap::at);
    form.figure("damage", Page::tr("Damage"), &Trap::damage).help = Page::tr("To the first who steps on it.");
}

void describeHazard(const PartForm<Hazard>& form, const Scenario& scenario) {
    form.ownName(namesOf(scenario.hazards));
    form.tile("at", Page::tr("Column"), Page::tr("Row"), &Hazard::at);
    form.tile("size", Page::tr("Width"), Page::tr("Height"), &Hazard::size);
    form.figure("damage", Page::tr("Damage a tick"), &Hazard::damage);
    form.figure("from", Page::tr("From tick"), &Hazard::from);
    form.figure("until", Page::tr("Until tick"), &Hazard::until, Page::tr("the end"));
}

void describeDirection(Page& page, const Scenario& scenario, const Place& place) {
    const auto find = [](Scenario& changed) -> Direction& { return *changed.director; };
    const PartForm<Direction> form{{page, scenarioSection, {place.section, place.item, place.part, place.partId}, find},
                                   *scenario.director};
    page.title(Page::tr("Director"), toQt(scenario.director->kind));
    page.link(Page::tr("In scenario %1").arg(toQt(scenario.name)), {"scenario", scenario.name});
    form.team().help = Page::tr("Whose side it counts as friends.");
    form.overrides(*scenario.director);
}

void describeSquad(const PartForm<Squad>& form) {
    std::vector<std::string> kinds;
    for (const Kind& kind : form.page.resolved().kinds)
        if (const Brain* brain = findNamed(form.page.project().brains, kind.brain); brain && brain->isTeam)
            kinds.push_back(kind.name);
    form.page.nameField(form.place, form.part.name);
    form.choice("kind", Page::tr("Kind"), &Squad::kind, kinds);
    form.team().help = Page::tr("It leads those of this team who have no squad of their own.");
    form.overrides(form.part);
}

// One list for the three keys that exclude each other.
void addAddressee(const PartForm<TimedEvent>& form, const Scenario& scenario) {
    const TimedEvent& event = form.part;
    const Terrain terrain(scenario);
    const Tile middle{terrain.width() / 2, terrain.height() / 2};
    const std::string now = event.at               ? "at"
                            : !event.agent.empty() ? "agent " + event.agent
                            : !event.team.empty()  ? "team " + event.team
                                                   : "all";
    Row& row = form.add(Row::Kind::option, "to", Page::tr("Happens to"), now,
                        [middle](TimedEvent& changed, const std::string& chosen) {
                            const std::string name = chosen.substr(chosen.find(' ') + 1);
                            changed.agent = chosen.starts_with("agent ") ? name : std::string();
                            changed.team = chosen.starts_with("team ") ? name : std::string();
                            changed.at = chosen == "at" ? std::optional(changed.at.value_or(middle)) : std::nullopt;
                            if (changed.at && changed.sound == 0)
                                changed.sound = firstSoundRadius;
                        });
    row.label = Row::Label::beside;
    row.place = form.place.at(event.team.empty() ? "agent" : "team");
    row.options = QStringList{"all", "at"};
    row.captions = QStringList{Page::tr("every agent"), Page::tr("a place, as a sound")};
    for (const Team& team : form.page.project().teams) {
        row.options << toQt("team " + team.name);
        row.captions << Page::tr("team %1").arg(toQt(team.name));
    }
    for (const QString& name : form.entities + QStringList(scenario.director ? 1 : 0, "director")) {
        row.options << "agent " + name;
        row.captions << name;
    }
}

void addPosting(const PartForm<TimedEvent>& form) {
    Page& page = form.page;
    const std::vector<EventType>& types = page.project().vocabulary.events;
    Json firstArguments;
    for (const EventType& type : types) {
        Json arguments;
        for (const Field& parameter : type.parameters)
            if (parameter.initial.isNull())
                arguments.set(parameter.name, firstValueOf(page, parameter.type));
        firstArguments.set(type.name, arguments);
    }
    Row& row = form.add(Row::Kind::option, "event", Page::tr("Posts the event"), form.part.event,
                        [firstArguments](TimedEvent& changed, const std::string& name) {
                            if (std::exchange(changed.event, name) != name)
                                changed.arguments = firstArguments[name];
                        });
    row.label = Row::Label::beside;
    row.options = QStringList{QString()} + toQtList(namesOf(types));
    row.placeholder = Page::tr("none");
    row.help = Page::tr("With a sound, it goes as a call to those who hear that.");
    const EventType* type = findNamed(types, form.part.event);
    ValueRows{page, form.place, form.entities}.object("arguments",
                                                      type ? declaredFields(type->parameters) : std::vector<Declared>(),
                                                      form.part.arguments, form.storeOf(&TimedEvent::arguments));
}

void describeTimedEvent(const PartForm<TimedEvent>& form, const Scenario& scenario) {
    Page& page = form.page;
    const TimedEvent& event = form.part;
    form.figure("tick", Page::tr("At tick"), &TimedEvent::tick);
    form.figure("every", Page::tr("Again every"), &TimedEvent::every).help = Page::tr("In ticks; 0 for once.");
    addAddressee(form, scenario);
    if (event.at)
        form.tile("at", Page::tr("Column"), Page::tr("Row"), &TimedEvent::at);
    form.note();
    page.heading(Page::tr("What it does"));
    addPosting(form);
    form.figure("sound", Page::tr("Sound radius"), &TimedEvent::sound).help = Page::tr("0 for no sound.");
    if (event.at && event.facts.isNull() && event.parameters.isNull() && !event.remove)
        return;
    form.toggle("remove", Page::tr("Removes them from the map"), &TimedEvent::remove);
    std::vector<Declared> facts = declaredFacts(page);
    for (const Variable& variable : page.resolved().variables)
        facts.push_back({variable.name, variable.type, variable.initial, false, variable.help});
    if (!page.project().teams.empty())
        facts.push_back({"team", "Team"});
    if (!scenario.squads.empty())
        facts.push_back({"squad", "entity", scenario.squads.front().name});
    form.values("facts", Page::tr("Set a fact or a variable…"), facts, &TimedEvent::facts);
    form.parameters();
}

void describeInput(const PartForm<Input>& form, const Scenario& scenario) {
    const Input& input = form.part;
    form.figure("tick", Page::tr("At tick"), &Input::tick);
    form.choice("agent", Page::tr("Agent"), &Input::agent, namesOf(scenario.agents));
    Row& command =
        form.add(Row::Kind::option, "do", Page::tr("Does"), input.command, [](Input& changed, const std::string& name) {
            if (std::exchange(changed.command, name) == name)
                return;
            const Tile old = name == "walk" ? Tile{1, 0} : changed.at.value_or(Tile());
            changed.at = name == "walk" || name == "go" || name == "face" ? std::optional(old) : std::nullopt;
            changed.target.clear();
        });
    command.label = Row::Label::beside;
    command.options = QStringList{"walk", "go", "face", "use", "stop", "release"};
    if (input.command == "walk")
        form.tile("at", Page::tr("To the right"), Page::tr("Downward"), &Input::at);
    else if (input.at || input.command == "go" || input.command == "face")
        form.tile("at", Page::tr("Column"), Page::tr("Row"), &Input::at);
    if (input.command == "use" || !input.target.empty())
        form.choice("target", Page::tr("Target"), &Input::target, entityNames(scenario), Page::tr("none"));
}

// The scenario's page lists only the first of a long list.
void addNeighbours(Page& page, const Place& place, std::size_t count) {
    const auto number = static_cast<std::size_t>(parseNumber(place.partId).value_or(1));
    const Place whole{place.section, place.item};
    if (number > 1)
        page.link(Page::tr("The one before"), whole.in(place.part, std::to_string(number - 1))).key = "previous";
    if (number < count)
        page.link(Page::tr("The next one"), whole.in(place.part, std::to_string(number + 1))).key = "next";
}

} // namespace

QString summaryOf(const TimedEvent& event) {
    std::vector<std::string> deeds = event.facts.keys();
    deeds.insert(deeds.end(), event.parameters.keys().begin(), event.parameters.keys().end());
    QStringList parts = toQtList(deeds);
    if (!event.event.empty())
        parts.prepend(toQt(event.event));
    if (event.sound > 0)
        parts << Page::tr("a sound");
    if (event.remove)
        parts << Page::tr("removed");
    const std::string& whom = event.agent.empty() ? event.team : event.agent;
    return Page::tr("at %1: %2%3")
        .arg(QString::number(event.tick), whom.empty() ? QString() : toQt(whom + ", "),
             parts.isEmpty() ? Page::tr("nothing yet") : parts.join(", "));
}

QString summaryOf(const Input& input) {
    return Page::tr("at %1: %2, %3").arg(QString::number(input.tick), toQt(input.agent), toQt(input.command));
}

bool describeScenarioPart(Page& page, const Scenario& scenario, const Place& place) {
    const auto open = [&](const char* part, auto list, const QString& what) {
        return openPart(page, scenario, place, part, list, what);
    };
    if (const auto agent = open("agent", &Scenario::agents, Page::tr("agent"))) {
        describePlacement(*agent, scenario);
    } else if (const auto item = open("item", &Scenario::items, Page::tr("item"))) {
        describePlacement(*item, scenario);
    } else if (const auto trap = open("trap", &Scenario::traps, Page::tr("hidden trap"))) {
        describeTrap(*trap, scenario);
    } else if (const auto hazard = open("hazard", &Scenario::hazards, Page::tr("hazard, in plain view"))) {
        describeHazard(*hazard, scenario);
    } else if (const auto squad = open("squad", &Scenario::squads, Page::tr("squad"))) {
        describeSquad(*squad);
    } else if (const auto event = open(timedEventPart, &Scenario::timeline, Page::tr("Timed event"))) {
        describeTimedEvent(*event, scenario);
        addNeighbours(page, place, scenario.timeline.size());
    } else if (const auto input = open("input", &Scenario::inputs, Page::tr("Recorded input"))) {
        describeInput(*input, scenario);
        addNeighbours(page, place, scenario.inputs.size());
    } else if (place.part == "director" && scenario.director) {
        describeDirection(page, scenario, place);
    } else {
        return false;
    }
    return true;
}

} // namespace nerve::ui
