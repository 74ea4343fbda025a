// The inspector's pages for brains, agent kinds, scenarios and the vocabulary.
#include "widgets/inspector/page.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>
#include <cmath>

namespace nerve::ui {
namespace {

// Anything else in a table's place is shown as text, so that it can be mended.
bool isTable(const Json& value) {
    const auto& rows = value.items();
    return value.isNull() || (value.isArray() && std::all_of(rows.begin(), rows.end(), std::mem_fn(&Json::isObject)));
}

// Makes fields that edit one record, or the part of it that `reach` finds.
template <class Record, class Part = Record>
struct Fields {
    Page& page;
    Section<Record> section;
    Place place;
    std::function<Part&(Record&)> reach;

    Row& add(Row::Kind kind, const std::string& field, const QString& title, const std::string& value,
             std::function<void(Part&, const std::string&)> store) const {
        const auto edit = [in = section, where = place, find = reach, field,
                           store = std::move(store)](const Project& project, const std::string& text) {
            return editRecord(project, in, where.item, where.partId + ' ' + field,
                              [&](Record& record) { store(find(record), text); });
        };
        Row& row = page.field(kind, field, title, value, edit);
        row.place = place.at(field);
        return row;
    }

    Row& number(const std::string& field, const QString& title, double value, bool whole,
                std::function<void(Part&, double)> store) const {
        Row& row = add(Row::Kind::code, field, title, formatNumber(value),
                       [store = std::move(store)](Part& part, const std::string& text) {
                           store(part, parseNumber(trim(text)).value_or(0));
                       });
        row.apply = [apply = row.apply, whole](const QString& text) {
            const std::optional<double> parsed = parseNumber(text.trimmed().toStdString());
            if (!parsed || std::abs(*parsed) > 1e9 || (whole && *parsed != std::round(*parsed)))
                return whole ? Page::tr("Enter a whole number.") : Page::tr("Enter a number.");
            return apply(text);
        };
        return row;
    }

    Row& member(const std::string& field, Json Part::*object, const Part& part, const std::string& key) const {
        return add(Row::Kind::code, field + '.' + key, toQt(key), settingText((part.*object)[key]),
                   [object, key](Part& changed, const std::string& text) {
                       setOrErase(changed.*object, key, valueFromText(text));
                   });
    }

    // Every attribute has a field, in which `inherited` or its default shows while it is empty.
    void facts(const Part& part, const Json& inherited) const {
        const std::vector<Attribute>& attributes = page.project().vocabulary.attributes;
        page.heading(Page::tr("Facts"));
        for (const Attribute& attribute : attributes) {
            if (attribute.type == "table" && isTable(part.facts[attribute.name]))
                continue;
            Row& row = member("facts", &Part::facts, part, attribute.name);
            const Json& fallback = inherited.find(attribute.name) ? inherited[attribute.name] : attribute.initial;
            row.placeholder = fallback.isNull() ? Page::tr("absent") : toQt(settingText(fallback));
            row.help = toQt(attribute.help);
        }
        for (const std::string& key : part.facts.keys())
            if (!findNamed(attributes, key))
                member("facts", &Part::facts, part, key);
        for (const Attribute& attribute : attributes)
            if (attribute.type == "table" && isTable(part.facts[attribute.name]))
                table(attribute, part.facts[attribute.name], inherited[attribute.name]);
    }

    // A table replaces the inherited one whole, so the first change starts from a copy of that.
    void table(const Attribute& attribute, const Json& own, const Json& inherited) const {
        const Json shown = own.isNull() && isTable(inherited) ? inherited : own;
        const auto addEdit = [&](Row::Kind kind, const std::string& path, const QString& title, const Json& value,
                                 auto change) -> Row& {
            return add(kind, "facts." + path, title, settingText(value),
                       [shown, change, name = attribute.name](Part& changed, const std::string& text) {
                           Json rows = shown;
                           change(rows, text);
                           changed.facts.set(name, std::move(rows));
                       });
        };
        for (std::size_t i = 0; i < shown.size(); ++i) {
            const std::string path = attribute.name + '[' + std::to_string(i + 1) + ']';
            page.heading(toQt(path));
            for (const Field& field : attribute.fields) {
                Row& row =
                    addEdit(Row::Kind::code, path + '.' + field.name, toQt(field.name), shown.items()[i][field.name],
                            [i, key = field.name](Json& rows, const std::string& text) {
                                if (const Json value = valueFromText(text); value.isNull())
                                    rows.items()[i].erase(key);
                                else
                                    rows.items()[i].set(key, value);
                            });
                row.placeholder = field.initial.isNull() ? Page::tr("absent") : toQt(settingText(field.initial));
                row.help = toQt(field.help);
            }
            addEdit(Row::Kind::link, path + ".remove", Page::tr("Remove this row"), {},
                    [i](Json& rows, const std::string&) {
                        rows.items().erase(rows.items().begin() + static_cast<std::ptrdiff_t>(i));
                    });
        }
        if (static_cast<int>(shown.size()) < attribute.capacity)
            addEdit(Row::Kind::link, attribute.name + ".add", Page::tr("Add a row to %1").arg(toQt(attribute.name)), {},
                    [](Json& rows, const std::string&) { rows.push(Json::object()); });
    }

    void overrides(const Part& part) const {
        const std::vector<Parameter>& parameters = page.resolved().parameters;
        if (!parameters.empty())
            page.heading(Page::tr("Parameter overrides"));
        for (const Parameter* parameter : parametersInOrder(parameters)) {
            Row& row = member("parameters", &Part::parameters, part, parameter->name);
            row.placeholder = toQt(settingText(parameter->value));
            row.help = toQt(parameter->help);
            if (const QStringList members = page.membersOf(parameter->type); !members.isEmpty()) {
                row.kind = Row::Kind::option;
                row.options = QStringList{QString()} + members;
                row.placeholder = Page::tr("as the project: %1").arg(row.placeholder);
            }
        }
        for (const std::string& key : part.parameters.keys())
            if (!findNamed(parameters, key))
                member("parameters", &Part::parameters, part, key);
    }
};

template <class Record>
Fields<Record> fieldsOf(Page& page, Section<Record> section, const Place& place) {
    return {page, section, {place.section, place.item}, [](Record& record) -> Record& { return record; }};
}

void addSwitches(const Fields<Brain>& fields, const Brain& brain, const char* field,
                 std::vector<std::string> Brain::*list, std::vector<std::string> offered) {
    const std::vector<std::string>& used = brain.*list;
    for (const std::string& name : used)
        if (std::find(offered.begin(), offered.end(), name) == offered.end())
            offered.push_back(name);
    for (const std::string& name : offered) {
        const auto position = std::find(used.begin(), used.end(), name);
        const bool isOn = position != used.end();
        const QString order = isOn && used.size() > 1 ? QString("  (%1)").arg(position - used.begin() + 1) : QString();
        fields.add(Row::Kind::toggle, std::string(field) + '.' + name, toQt(name) + order, isOn ? "true" : "",
                   [list, name](Brain& changed, const std::string& on) {
                       std::erase(changed.*list, name);
                       if (!on.empty())
                           (changed.*list).push_back(name);
                   });
    }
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
    fields.number("at", Page::tr("Column"), placed.at.x, true,
                  [](Placement& changed, double x) { changed.at.x = static_cast<int>(x); });
    fields.number("at.y", Page::tr("Row"), placed.at.y, true,
                  [](Placement& changed, double y) { changed.at.y = static_cast<int>(y); });
    fields.number("facing", Page::tr("Facing, in degrees"), placed.facing, false,
                  [](Placement& changed, double degrees) { changed.facing = degrees; });
    fields.number("enters", Page::tr("Enters at tick"), placed.enters, true,
                  [](Placement& changed, double tick) { changed.enters = static_cast<int>(tick); });
    const Kind* kind = findNamed(page.project().kinds, placed.kind);
    fields.facts(placed, kind ? kind->facts : Json());
    if (place.part == "agent")
        fields.overrides(placed);
}

QString signature(const std::string& name, const std::vector<Field>& parameters) {
    return toQt(name + '(' + join(namesOf(parameters), ", ") + ')');
}

} // namespace

void describeBrain(Page& page, const Place& place) {
    const Brain* brain = findNamed(page.project().brains, place.item);
    if (!brain)
        return;
    const Fields<Brain> fields = fieldsOf(page, brainSection, place);
    page.title(toQt(brain->name), Page::tr("brain"));
    page.note(toQt(brain->help));
    page.heading(Page::tr("Graphs that it ticks"));
    addSwitches(fields, *brain, "graphs", &Brain::graphs, namesOf(page.project().graphs));
    page.heading(Page::tr("Assessments that it keeps"));
    addSwitches(fields, *brain, "assessments", &Brain::assessments, namesOf(page.project().assessments));
    for (const std::string& name : findNamed(page.resolved().brains, brain->name)->assessments)
        if (std::find(brain->assessments.begin(), brain->assessments.end(), name) == brain->assessments.end())
            page.link(Page::tr("and %1, which a preset brings").arg(toQt(name)), {"assessment", name});
    page.heading(Page::tr("Senses"));
    for (std::size_t i = 0; i < brain->senses.cones.size(); ++i) {
        const std::string number = std::to_string(i + 1);
        const auto add = [&](const char* field, const QString& title, std::string Cone::*member) -> Row& {
            Row& row = fields.add(
                Row::Kind::code, "cone" + number + '.' + field, title.arg(i + 1), brain->senses.cones[i].*member,
                [=](Brain& changed, const std::string& text) { changed.senses.cones[i].*member = text; });
            row.place = fields.place.in("cone", number).at(field);
            return row;
        };
        add("range", Page::tr("Cone %1: range"), &Cone::range);
        add("half_angle", Page::tr("Cone %1: half angle, in degrees"), &Cone::halfAngle);
        Row& dwell = add("dwell", Page::tr("Cone %1: dwell"), &Cone::dwell);
        dwell.placeholder = Page::tr("notices at once");
        dwell.help = Page::tr("How long something must stay in this cone to be noticed.");
    }
    Row& hearing = fields.add(Row::Kind::code, "hearing", Page::tr("Hearing"), brain->senses.hearing,
                              [](Brain& changed, const std::string& text) { changed.senses.hearing = text; });
    hearing.placeholder = "1";
    hearing.help = Page::tr("Scales the radius within which it hears a sound; 0 is deaf.");
    const auto addTimeout = [&](const char* field, const QString& title, std::string Senses::*member) {
        fields
            .add(Row::Kind::code, field, title, brain->senses.*member,
                 [member](Brain& changed, const std::string& text) { changed.senses.*member = text; })
            .placeholder = Page::tr("never");
    };
    addTimeout("forget_orphaned", Page::tr("Forget an orphaned prop after"), &Senses::forgetOrphaned);
    addTimeout("forget_assumed", Page::tr("Forget an assumed prop after"), &Senses::forgetAssumed);
}

void describeKind(Page& page, const Place& place) {
    const Kind* kind = findNamed(page.project().kinds, place.item);
    if (!kind)
        return;
    const Fields<Kind> fields = fieldsOf(page, kindSection, place);
    page.title(toQt(kind->name), Page::tr("agent kind"));
    page.note(toQt(kind->help));
    Row& brain = fields.add(Row::Kind::option, "brain", Page::tr("Brain"), kind->brain,
                            [](Kind& changed, const std::string& name) { changed.brain = name; });
    brain.options = QStringList{QString()} + toQtList(namesOf(page.project().brains));
    brain.placeholder = Page::tr("none: it is only perceived");
    fields.facts(*kind, {});
    fields.overrides(*kind);
}

void describeScenario(Page& page, const Place& place) {
    const Scenario* scenario = findNamed(page.project().scenarios, place.item);
    if (!scenario)
        return;
    if ((place.part == "agent" && findNamed(scenario->agents, place.partId)) ||
        (place.part == "item" && findNamed(scenario->items, place.partId)))
        return describePlacement(page, *scenario, place);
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
    const auto addLinks = [&](const QString& heading, const char* part, const std::vector<Placement>& list) {
        if (!list.empty())
            page.heading(heading);
        for (const Placement& placed : list)
            page.link(toQt(placed.name + " · " + placed.kind), fields.place.in(part, placed.name));
    };
    addLinks(Page::tr("Agents"), "agent", scenario->agents);
    addLinks(Page::tr("Items"), "item", scenario->items);
    fields.overrides(*scenario);
}

void describeVocabulary(Page& page) {
    const Vocabulary& vocabulary = page.project().vocabulary;
    const auto add = [&](const QString& name, const std::string& help) {
        page.note(help.empty() ? name : name + ": " + toQt(help));
    };
    page.title(Page::tr("Vocabulary"), Page::tr("What the game offers to brains. It is edited in the project file."));
    page.heading(Page::tr("Attributes"));
    for (const Attribute& attribute : vocabulary.attributes)
        add(attribute.fields.empty() ? toQt(attribute.name + " · " + attribute.type)
                                     : signature(attribute.name, attribute.fields),
            attribute.help);
    page.heading(Page::tr("Actions and queries"));
    for (const Action& action : vocabulary.actions)
        add(signature(action.name, action.parameters), action.help);
    for (const Query& query : vocabulary.queries)
        add(signature(query.name, query.parameters), query.help);
}

} // namespace nerve::ui
