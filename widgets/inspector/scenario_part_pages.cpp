// The inspector's pages for a scenario's agents, items, traps, hazards, squads, director, timed events and inputs.
#include "widgets/document/record_edits.h"
#include "widgets/inspector/scenario_pages.h"

namespace nerve::ui {
namespace {

constexpr double firstSoundRadius = 12;

void addTile(const FormRows& form, const std::string& field, const Held<Tile>& tile,
             const QString& across = Page::tr("Column"), const QString& down = Page::tr("Row")) {
    form.number(field, across, tile[&Tile::x]);
    form.number(field + ".y", down, tile[&Tile::y]);
}

void addSquadChoice(const Form<Placement>& form, const Scenario& scenario, const Json& inherited) {
    Row& row = form.edit(Row::Kind::option, "facts.squad", Page::tr("Squad"), settingText(form->facts["squad"]),
                         [](Placement& changed, const std::string& name) {
                             setOrErase(changed.facts, "squad", name.empty() ? Json() : Json(name));
                         });
    row.options = QStringList{QString()} + toQtList(namesOf(scenario.squads));
    row.placeholder =
        inherited.isNull() ? Page::tr("its team's") : Page::tr("as its kind: %1").arg(toQt(settingText(inherited)));
    row.help = Page::tr("Without a squad of its own, it is led by the squads of its team.");
}

// What an agent has where it gives no parameter of its own.
Json inheritedParameters(const Scenario& scenario, const Kind* kind) {
    Json inherited = kind && kind->parameters.isObject() ? kind->parameters : Json();
    for (const std::string& name : scenario.parameters.keys())
        inherited.set(name, scenario.parameters[name]);
    return inherited;
}

// What keeps a new agent from doing anything worth watching.
void addNextSteps(const Form<Placement>& form, const Scenario& scenario) {
    Page& page = form.page;
    if (const std::optional<Patrol> patrol = missingPatrol(page.project(), page.resolved(), form.held.now))
        editButton(page, "patrol.add", Page::tr("Make it walk its route"), [patrol](const Project& project) {
            return addPatrol(project, *patrol);
        }).help = Page::tr("No graph reads its route yet. This adds a Patrol branch to %1.").arg(toQt(patrol->graph));
    if (std::all_of(scenario.agents.begin(), scenario.agents.end(),
                    [&](const Placement& other) { return other.team == form->team; }))
        addOpponentButton(page, scenario.name);
}

void addVariation(const Form<Placement>& form, const Json& inherited) {
    Page& page = form.page;
    page.heading(Page::tr("Drawn anew for each seed"));
    form.number("count", Page::tr("How many"), form[&Placement::count]).help =
        Page::tr("The others stand around it, and are named %1_2 and so on.").arg(toQt(form->name));
    form.number("count_to", Page::tr("Up to"), form[&Placement::countTo], Page::tr("no more"));
    form.number("scatter", Page::tr("Scatter"), form[&Placement::scatter]).help =
        Page::tr("Each starts up to so many tiles away, and never behind a wall.");
    QStringList numbers;
    double present = 0; // of the first, so that a new range changes nothing
    for (const std::vector<Declared>& list : {declaredFacts(page, inherited), declaredParameters(page)}) {
        for (const Declared& declared : list) {
            if (declared.type != "number")
                continue;
            if (const Json* own = form->facts.find(declared.name); numbers.isEmpty())
                present = (own ? *own : declared.fallback).asNumber();
            numbers << toQt(declared.name);
        }
    }
    const Entries<Spread> ranges{form, "range", form[&Placement::ranges]};
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        const Form<Spread> range = ranges.openAt(i, Page::tr("Range %1"), pathOf("ranges", i));
        range.option("name", Page::tr("Of"), range[&Spread::name], numbers);
        range.number("from", Page::tr("From"), range[&Spread::from]);
        range.number("to", Page::tr("To"), range[&Spread::to]);
        range.kept();
    }
    if (!numbers.isEmpty())
        ranges.addButton(Page::tr("Draw a value from a range"), {numbers.front().toStdString(), present, present});
}

void describePlacement(const Form<Placement>& form, const Scenario& scenario) {
    Page& page = form.page;
    const bool isAgent = form.place.part == "agent";
    const Kind* kind = findNamed(page.resolved().kinds, form->kind);
    const Json inherited = kind ? kind->facts : Json();
    form.option("kind", Page::tr("Kind"), form[&Placement::kind], toQtList(placeableKinds(page.resolved(), !isAgent)));
    addTeam(form, form[&Placement::team]);
    const bool choosesSquad = isAgent && !scenario.squads.empty();
    if (choosesSquad)
        addSquadChoice(form, scenario, inherited["squad"]);
    if (const Brain* brain = kind ? findNamed(page.project().brains, kind->brain) : nullptr) {
        for (const std::string& graph : brain->graphs)
            page.link(Page::tr("What it does: graph %1").arg(toQt(graph)), {"graph", graph});
        page.link(Page::tr("What it senses: brain %1").arg(toQt(brain->name)), {"brain", brain->name});
    }
    if (kind)
        page.link(Page::tr("What it has: kind %1").arg(toQt(kind->name)), {"kind", kind->name});
    if (isAgent)
        addNextSteps(form, scenario);
    addTile(form, "at", form[&Placement::at]);
    form.number("facing", Page::tr("Facing"), form[&Placement::facing]).help =
        Page::tr("In degrees: 0 is to the right, and 90 down.");
    form.number("enters", Page::tr("Enters at tick"), form[&Placement::enters]);
    form.kept();
    const ValueRows values = valuesOf(form, scenario);
    page.heading(Page::tr("Facts of this one alone"));
    form.facts(form[&Placement::facts], values, inherited, isAgent ? declaredVariables(page) : std::vector<Declared>(),
               choosesSquad ? std::optional<std::string>("squad") : std::nullopt);
    if (isAgent)
        form.overrides(form[&Placement::parameters], values, inheritedParameters(scenario, kind));
    else
        form.someValues("parameters", Page::tr("Set a parameter…"), declaredParameters(page),
                        form[&Placement::parameters], values.entities);
    addVariation(form, inherited);
}

void describeTrap(const Form<Trap>& form) {
    addTile(form, "at", form[&Trap::at]);
    form.number("damage", Page::tr("Damage"), form[&Trap::damage]).help = Page::tr("To the first who steps on it.");
    form.kept();
}

void describeHazard(const Form<Hazard>& form) {
    addTile(form, "at", form[&Hazard::at]);
    addTile(form, "size", form[&Hazard::size], Page::tr("Width"), Page::tr("Height"));
    form.number("damage", Page::tr("Damage a tick"), form[&Hazard::damage]);
    form.number("from", Page::tr("From tick"), form[&Hazard::from]);
    form.number("until", Page::tr("Until tick"), form[&Hazard::until], Page::tr("the end"));
    form.kept();
}

void describeDirection(const Form<Scenario>& whole) {
    Page& page = whole.page;
    const Form<Direction> form{{page, whole.place.in("director", whole->director->kind), {}, whole.change},
                               valueOf(whole[&Scenario::director])};
    page.title(Page::tr("Director"), toQt(form->kind));
    page.link(Page::tr("In scenario %1").arg(toQt(whole->name)), whole.place);
    addTeam(form, form[&Direction::team]).help = Page::tr("Whose side it counts as friends.");
    form.kept();
    form.overrides(form[&Direction::parameters], valuesOf(form, whole.held.now));
}

void describeSquad(const Form<Squad>& form, const Scenario& scenario) {
    form.option("kind", Page::tr("Kind"), form[&Squad::kind], kindsWithRole(form.page, &Brain::isTeam));
    addTeam(form, form[&Squad::team]).help = Page::tr("It leads those of this team who have no squad of their own.");
    form.kept();
    form.overrides(form[&Squad::parameters], valuesOf(form, scenario));
}

// One list for the three keys that exclude each other.
void addAddressee(const Form<TimedEvent>& form, const Scenario& scenario) {
    const TimedEvent& event = form.held.now;
    const Terrain terrain(scenario);
    const Tile middle{terrain.width() / 2, terrain.height() / 2};
    const std::string now = event.at               ? "at"
                            : !event.agent.empty() ? "agent " + event.agent
                            : !event.team.empty()  ? "team " + event.team
                                                   : "all";
    Row& row = form.edit(Row::Kind::option, "to", Page::tr("Happens to"), now,
                         [middle](TimedEvent& changed, const std::string& chosen) {
                             const std::string name = chosen.substr(chosen.find(' ') + 1);
                             changed.agent = chosen.starts_with("agent ") ? name : std::string();
                             changed.team = chosen.starts_with("team ") ? name : std::string();
                             changed.at = chosen == "at" ? std::optional(changed.at.value_or(middle)) : std::nullopt;
                             if (changed.at && changed.sound == 0)
                                 changed.sound = firstSoundRadius;
                         });
    row.place = form.place.at(event.team.empty() ? "agent" : "team");
    row.options = QStringList{"all", "at"};
    row.captions = QStringList{Page::tr("every agent"), Page::tr("a place, as a sound")};
    for (const Team& team : form.page.project().teams) {
        row.options << toQt("team " + team.name);
        row.captions << Page::tr("team %1").arg(toQt(team.name));
    }
    for (const QString& name : toQtList(entityNames(scenario)) + QStringList(scenario.director ? 1 : 0, "director")) {
        row.options << "agent " + name;
        row.captions << name;
    }
}

void addPosting(const Form<TimedEvent>& form, const ValueRows& values) {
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
    Row& row = form.edit(Row::Kind::option, "event", Page::tr("Posts the event"), form->event,
                         [firstArguments](TimedEvent& changed, const std::string& name) {
                             if (std::exchange(changed.event, name) != name)
                                 changed.arguments = firstArguments[name];
                         });
    row.options = QStringList{QString()} + toQtList(namesOf(types));
    row.placeholder = Page::tr("none");
    row.help = Page::tr("With a sound, it goes as a call to those who hear that.");
    const EventType* type = findNamed(types, form->event);
    values.object("arguments", type ? declaredFields(type->parameters) : std::vector<Declared>(), form->arguments,
                  form.storeOf("arguments", form[&TimedEvent::arguments]));
}

void describeTimedEvent(const Form<TimedEvent>& form, const Scenario& scenario) {
    Page& page = form.page;
    const ValueRows values = valuesOf(form, scenario);
    form.number("tick", Page::tr("At tick"), form[&TimedEvent::tick]);
    form.number("every", Page::tr("Again every"), form[&TimedEvent::every]).help = Page::tr("In ticks; 0 for once.");
    addAddressee(form, scenario);
    if (form->at)
        addTile(form, "at", valueOf(form[&TimedEvent::at]));
    form.notes();
    page.heading(Page::tr("What it does"));
    addPosting(form, values);
    form.number("sound", Page::tr("Sound radius"), form[&TimedEvent::sound]).help = Page::tr("0 for no sound.");
    if (form->at && form->facts.isNull() && form->parameters.isNull() && !form->remove)
        return;
    form.toggle("remove", Page::tr("Removes them"), form[&TimedEvent::remove]);
    std::vector<Declared> facts = declaredFacts(page);
    for (Declared& variable : declaredVariables(page))
        facts.push_back(std::move(variable));
    if (!page.project().teams.empty())
        facts.push_back({"team", "Team"});
    if (!scenario.squads.empty())
        facts.push_back({"squad", "entity", scenario.squads.front().name});
    form.someValues("facts", Page::tr("Set a fact or a variable…"), facts, form[&TimedEvent::facts], values.entities);
    form.someValues("parameters", Page::tr("Set a parameter…"), declaredParameters(page), form[&TimedEvent::parameters],
                    values.entities);
}

void describeInput(const Form<Input>& form, const Scenario& scenario) {
    form.number("tick", Page::tr("At tick"), form[&Input::tick]);
    form.option("agent", Page::tr("Agent"), form[&Input::agent], toQtList(namesOf(scenario.agents)));
    const auto needsTile = [](const std::string& name) { return name == "walk" || name == "go" || name == "face"; };
    // One that lacks its tile shows as unchosen, so that choosing it again gives it one.
    const std::string shown = needsTile(form->command) && !form->at ? std::string() : form->command;
    form.edit(Row::Kind::option, "do", Page::tr("Does"), shown,
              [needsTile](Input& changed, const std::string& name) {
                  const Tile tile = name == "walk" ? Tile{1, 0} : changed.at.value_or(Tile());
                  changed.command = name;
                  changed.at = needsTile(name) ? std::optional(tile) : std::nullopt;
                  changed.target.clear();
              })
        .options = QStringList{"walk", "go", "face", "use", "stop", "release"};
    if (form->at && form->command == "walk")
        addTile(form, "at", valueOf(form[&Input::at]), Page::tr("To the right"), Page::tr("Downward"));
    else if (form->at)
        addTile(form, "at", valueOf(form[&Input::at]));
    if (form->command == "use" || !form->target.empty())
        form.option("target", Page::tr("Target"), form[&Input::target], toQtList(entityNames(scenario)),
                    Page::tr("none"));
    form.kept();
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

bool describeScenarioPart(const Form<Scenario>& whole, const Place& place) {
    Page& page = whole.page;
    const Scenario& scenario = whole.held.now;
    const auto open = [&](const char* part, auto list, const QString& what) {
        return openPart(whole, place, part, list, what);
    };
    if (const auto agent = open("agent", &Scenario::agents, Page::tr("agent"))) {
        describePlacement(*agent, scenario);
    } else if (const auto item = open("item", &Scenario::items, Page::tr("item"))) {
        describePlacement(*item, scenario);
    } else if (const auto trap = open("trap", &Scenario::traps, Page::tr("hidden trap"))) {
        describeTrap(*trap);
    } else if (const auto hazard = open("hazard", &Scenario::hazards, Page::tr("hazard, in plain view"))) {
        describeHazard(*hazard);
    } else if (const auto squad = open("squad", &Scenario::squads, Page::tr("squad"))) {
        describeSquad(*squad, scenario);
    } else if (const auto event = open(timedEventPart, &Scenario::timeline, Page::tr("Timed event"))) {
        describeTimedEvent(*event, scenario);
        addNeighbours(page, place, scenario.timeline.size());
    } else if (const auto input = open("input", &Scenario::inputs, Page::tr("Recorded input"))) {
        describeInput(*input, scenario);
        addNeighbours(page, place, scenario.inputs.size());
    } else if (place.part == "director" && scenario.director) {
        describeDirection(whole);
    } else {
        return false;
    }
    return true;
}

} // namespace nerve::ui
