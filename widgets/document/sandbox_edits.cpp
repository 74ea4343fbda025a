#include "widgets/document/sandbox_edits.h"

#include "core/base/text.h"
#include "core/sim/contract.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

namespace nerve::ui {
namespace {

Field number(const char* name, Json initial = {}, const char* help = "") {
    return {name, "number", std::move(initial), false, help};
}

Field entity(const char* name, Json initial = {}, const char* help = "") {
    return {name, "entity", std::move(initial), false, help};
}

Attribute fact(const char* name, const char* type, Json initial, const char* help) {
    return {.name = name, .type = type, .initial = std::move(initial), .help = help};
}

std::vector<Attribute> attributes() {
    return {fact("health", "number", 100, "At 0 it dies."),
            fact("max_health", "number", 100, "Its health when unhurt."),
            fact("speed", "number", 1, "Tiles a tick."),
            fact("armour", "number", 0, "The share of damage that is absorbed, from 0 to 1."),
            fact("noise", "number", 0, "How far its steps are heard."),
            fact("energy", "number", {}, "Pays for attacks, repairs and spawning. While it is absent, these are free."),
            fact("max_energy", "number", {}, "Its energy when full."),
            fact("upkeep", "number", 0, "The energy used up each tick; a negative one refills."),
            fact("healing", "number", {}, "The health that an item restores."),
            fact("leader", "entity", {}, "Whom it follows."),
            fact("tank", "bool", false, "Its energy can be drained, and it can be hacked."),
            fact("closet", "bool", false, "An item to hide in."),
            fact("hidden", "bool", false, "Set by the sandbox: it is in a closet."),
            fact("light", "number", 1, "Set by the sandbox: 1, or 0.2 in shadow."),
            fact("attacker", "entity", {}, "Set by the sandbox: who last attacked it."),
            fact("attacked_at", "number", {}, "Set by the sandbox: when it was last attacked."),
            {.name = "weapons",
             .type = "table",
             .capacity = 4,
             .fields = {{"name", "Weapon"},
                        number("range", 1, "In tiles."),
                        number("damage", 10, "Of one hit, before armour."),
                        number("hit_chance", 1, "From 0 to 1."),
                        number("rate", 1, "Attacks a tick."),
                        number("ammo", {}, "Attacks left; absent for no limit."),
                        number("pierce", 0, "The share of armour that it ignores."),
                        number("magazine", 0, "Attacks between reloads; 0 for none."),
                        number("reload", 0, "The ticks that reloading takes."),
                        number("energy", 0, "What an attack costs."),
                        number("noise", 0, "How far an attack is heard."),
                        number("blast", 0, "The radius of a thrown weapon's effect."),
                        number("burn", 0, "The ticks for which it sets ground and victims alight."),
                        {"reserve", "bool", false, false, "Kept for emergencies."}},
             .help = "What it fights with."}};
}

std::vector<Action> actions() {
    const Field target = entity("target");
    const Field weapon{"weapon", "Weapon"};
    const Field place{"place", "vector"};
    const Field amount = number("amount", 5, "A tick.");
    return {{"move_to", {place}, "Walks to a place."},
            {"wander", {number("radius", 5)}, "Walks to a random place nearby."},
            {"follow", {target, number("distance", 2)}, "Stays close to someone."},
            {"wait", {}, "Stands still."},
            {"hold", {}, "Stands still, and gives way to nobody."},
            {"turn", {number("degrees", 90)}, "Turns clockwise."},
            {"look_at", {place}, "Faces a place, even while walking."},
            {"attack", {target, weapon}, "Closes in, and attacks until the target is dead."},
            {"strike", {target, weapon}, "Attacks from where it stands."},
            {"throw", {target, weapon}, "Throws a weapon at where the target is believed to be."},
            {"flee",
             {entity("from"), entity("near", "none", "Whom not to leave."), number("within", 4, "Of him.")},
             "Runs, by a way that avoids all known hostiles. Fails when cornered."},
            {"back_away", {entity("from")}, "Steps straight away, heeding nothing else."},
            {"hide", {entity("from")}, "Goes to the nearest place that cannot be seen from there."},
            {"hide_in", {entity("closet")}, "Walks into a closet and stays. Fails when found."},
            {"search", {entity("closet")}, "Walks to a closet, and pulls out whoever is in it."},
            {"warn", {number("radius", 10)}, "Tells friends in earshot of the hostiles that it knows."},
            {"call",
             {{"message", "Event"}, number("radius", 10), entity("about", "none")},
             "Calls out, and tells the friends who hear it what it knows of someone."},
            {"pick_up", {entity("item")}, "Walks to an item and takes it."},
            {"drain", {entity("tank"), amount}, "Walks to a friendly tank and takes its energy."},
            {"hack", {entity("tank")}, "Walks to another team's tank and wins it."},
            {"repair", {target, amount}, "Walks to someone, and turns its energy into his health."},
            {"give_energy", {target, amount}, "Walks to someone, and passes him energy."},
            {"spawn", {{"kind", "Blueprint"}, number("energy", 0, "What it costs.")}, "Makes an agent next to it."}};
}

std::vector<Query> queries() {
    const Field from{"from", "vector"};
    const Field to{"to", "vector"};
    return {
        {"can_reach",
         "bool",
         {{"place", "vector"}, number("range", 0)},
         true,
         "Whether it can walk to within this range of a place."},
        {"can_escape", "bool", {number("distance")}, true, "Whether it can run so far without being caught."},
        {"can_outrun", "bool", {number("lead")}, true, "Whether it can leave every known hostile this far behind."},
        {"find_place",
         "vector",
         {{"around", "vector"}, number("nearest"), number("furthest")},
         {},
         "A random free tile whose walk from a place lies between two lengths."},
        {"last_open", "vector", {from, to}, "to", "How far one can walk along a line."},
        {"path_length", "number", {from, to}, "distance(from, to)", "Of the shortest walk; absent if there is none."},
        {"cover_near",
         "places",
         {{"near", "vector"}, number("radius")},
         "ring(near, radius / 2, 8)",
         "The places beside a wall, nearest first."}};
}

std::vector<const char*> attributesNeededBy(sim::Deed deed) {
    using enum sim::Deed;
    switch (deed) {
    case attack:
    case strike:
    case hurl:
        return {"health", "speed", "weapons"};
    case hideIn:
    case search:
        return {"speed", "closet", "hidden"};
    case drain:
    case hack:
        return {"speed", "energy", "max_energy", "tank"};
    case repair:
        return {"health", "max_health", "speed"};
    case giveEnergy:
        return {"speed", "energy", "max_energy"};
    case moveTo:
    case wander:
    case follow:
    case flee:
    case backAway:
    case hide:
    case pickUp:
        return {"speed"};
    default:
        return {};
    }
}

// An attribute shares its name's space with all else that expressions read.
bool isTaken(const Project& project, const Attribute& attribute) {
    const std::string& name = attribute.name;
    return findNamed(project.parameters, name) || findNamed(project.variables, name) ||
           findNamed(project.teamValues, name) || findNamed(project.assessments, name) ||
           findNamed(project.vocabulary.events, name) || findNamed(project.vocabulary.marks, name);
}

class Declarer {
public:
    explicit Declarer(const Project& project) : m_project(project), m_vocabulary(project.vocabulary) {}

    void add(std::string_view section, std::string_view name) {
        const Vocabulary& known = sandboxVocabulary();
        if (const Attribute* attribute = findNamed(known.attributes, name); attribute && section == "attribute") {
            if (!isTaken(m_project, *attribute) && append(&Vocabulary::attributes, *attribute))
                addTypes(attribute->fields);
        } else if (const Action* action = findNamed(known.actions, name); action && section == "action") {
            addAction(*action);
        } else if (const Query* query = findNamed(known.queries, name); query && section == "query") {
            append(&Vocabulary::queries, *query);
        }
    }

    Command finish(const QString& text) {
        m_command.text = text;
        return std::move(m_command);
    }

private:
    template <class Record>
    bool append(std::vector<Record> Vocabulary::*list, const Record& record) {
        if (findNamed(m_vocabulary.*list, record.name))
            return false;
        m_command.insert([list](Project& p) -> std::vector<Record>& { return p.vocabulary.*list; },
                         (m_vocabulary.*list).size(), record);
        (m_vocabulary.*list).push_back(record);
        return true;
    }

    void addAction(Action action) {
        // The project's own table of weapons may name them by another enumeration.
        const Attribute* weapons = findNamed(m_vocabulary.attributes, "weapons");
        const Field* name = weapons ? findNamed(weapons->fields, "name") : nullptr;
        if (Field* weapon = findNamed(action.parameters, "weapon"); weapon && name)
            weapon->type = name->type;
        if (!append(&Vocabulary::actions, action))
            return;
        addTypes(action.parameters);
        const std::span<const sim::KnownAction> known = sim::knownActions();
        for (const char* attribute : attributesNeededBy(findNamed(known, action.name)->deed))
            add("attribute", attribute);
    }

    void addTypes(const std::vector<Field>& fields) {
        for (const Field& field : fields)
            if (const Enumeration* type = findNamed(sandboxVocabulary().enumerations, field.type))
                append(&Vocabulary::enumerations, *type);
    }

    const Project& m_project;
    Vocabulary m_vocabulary; // as the steps so far leave it
    Command m_command{{}, {Change::Kind::declaration}};
};

} // namespace

const Vocabulary& sandboxVocabulary() {
    static const Vocabulary vocabulary{{{"Weapon", {"knife", "pistol", "rifle", "grenade"}, "The names of weapons."},
                                        {"Blueprint", {}, "The kinds that the action spawn can make."}},
                                       attributes(),
                                       actions(),
                                       queries()};
    return vocabulary;
}

std::vector<std::string> undeclaredOfSandbox(const Project& project, std::string_view section) {
    const Vocabulary& known = sandboxVocabulary();
    const Vocabulary& own = project.vocabulary;
    std::vector<std::string> names;
    for (const Attribute& attribute : known.attributes)
        if (section == "attribute" && !findNamed(own.attributes, attribute.name) && !isTaken(project, attribute))
            names.push_back(attribute.name);
    for (const Action& action : known.actions)
        if (section == "action" && !findNamed(own.actions, action.name))
            names.push_back(action.name);
    for (const Query& query : known.queries)
        if (section == "query" && !findNamed(own.queries, query.name))
            names.push_back(query.name);
    return names;
}

Command declareFromSandbox(const Project& project, std::string_view section, std::string_view name) {
    Declarer declarer(project);
    declarer.add(section, name);
    return declarer.finish(QCoreApplication::translate("SandboxEdits", "declare %1").arg(toQt(name)));
}

Command declareSandbox(const Project& project) {
    Declarer declarer(project);
    for (const char* section : {"attribute", "action", "query"})
        for (const std::string& name : undeclaredOfSandbox(project, section))
            declarer.add(section, name);
    return declarer.finish(QCoreApplication::translate("SandboxEdits", "declare what the sandbox understands"));
}

std::vector<std::string> weaponNames(const Project& project) {
    const Attribute* weapons = findNamed(project.vocabulary.attributes, "weapons");
    const Field* name = weapons ? findNamed(weapons->fields, "name") : nullptr;
    const Enumeration* type = name ? findNamed(project.vocabulary.enumerations, name->type) : nullptr;
    return type ? type->members : std::vector<std::string>();
}

Json weaponRow(const Project& project, const std::string& name) {
    const Json figures = name == "pistol"    ? Json().set("range", 6).set("damage", 8).set("hit_chance", 0.7)
                         : name == "rifle"   ? Json().set("range", 12).set("damage", 20).set("rate", 0.5)
                         : name == "grenade" ? Json().set("range", 6).set("damage", 30).set("ammo", 2).set("blast", 2)
                                             : Json();
    const Attribute* weapons = findNamed(project.vocabulary.attributes, "weapons");
    Json row = Json().set("name", name);
    for (const std::string& field : figures.keys())
        if (weapons && findNamed(weapons->fields, field))
            row.set(field, figures[field]);
    return row;
}

} // namespace nerve::ui
