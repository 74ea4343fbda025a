#include "widgets/inspector/value_rows.h"

#include "widgets/document/record_edits.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr std::string_view setPrefix = "set of ";

bool isListOf(const Json& value, bool (Json::*isKind)() const) {
    return value.isArray() && std::all_of(value.items().begin(), value.items().end(), std::mem_fn(isKind));
}

// Anything else in a table's place is shown as text, so that it can be mended.
bool showsAsTable(const Declared& declared, const Json& value) {
    return declared.type == "table" && (value.isNull() || isListOf(value, &Json::isObject));
}

std::string listed(const Json& list) {
    std::vector<std::string> items;
    for (const Json& item : list.items())
        items.push_back(settingText(item));
    return items.empty() ? Page::tr("empty").toStdString() : join(items, ", ");
}

// A vector goes without its brackets.
std::string textOf(const Json& value) {
    return value.size() >= 2 && isListOf(value, &Json::isNumber) ? listed(value) : settingText(value);
}

Json vectorFromText(const std::string& text) {
    const Json list = valueFromText('[' + text + ']');
    return list.size() >= 2 && isListOf(list, &Json::isNumber) ? list : valueFromText(text);
}

Json membersIn(const Json& set) {
    return set.isArray() ? set : set.isNull() ? Json::array() : Json().push(set);
}

// Choosing a member adds it, or takes it out.
Json toggled(const Json& set, const std::string& member) {
    Json members = membersIn(set);
    if (std::erase(members.items(), Json(member)) == 0)
        members.push(member);
    return members;
}

StoreValue storeOfMember(const Json& object, const std::string& name, const StoreValue& store) {
    return [object, name, store](const Project& project, const Json& value) {
        Json changed = object;
        setOrErase(changed, name, value);
        return store(project, changed);
    };
}

Row& addMember(const ValueRows& rows, const std::string& field, const Declared& declared, const Json& now,
               const StoreValue& store) {
    Row& row = rows.value(field, toQt(declared.name), declared.type, now, store);
    row.placeholder =
        describeInherited(declared.fallback, declared.isInherited && rows.giver ? rows.giver(field) : std::string());
    row.help = toQt(declared.help);
    return row;
}

// Ticking it back to what it would be anyway leaves no value behind.
void addCheckBox(const ValueRows& rows, const std::string& field, const Declared& declared, const Json& now,
                 const StoreValue& store) {
    const bool fallback = declared.fallback.asBool();
    Row& row = rows.page.field(Row::Kind::toggle, field, toQt(declared.name),
                               (now.isNull() ? fallback : now.asBool()) ? "true" : "",
                               [fallback, store](const Project& project, const std::string& on) {
                                   return store(project, on.empty() != fallback ? Json() : Json(!fallback));
                               });
    row.place = rows.place.at(field);
    row.help = toQt(declared.help);
}

// With a name that no other row has, where the rows are named by an enumeration.
Json newRow(const Page& page, const Declared& table, const Json& rows) {
    const Field* name = findNamed(table.fields, "name");
    if (name && name->initial.isNull())
        for (const QString& member : page.membersOf(name->type))
            if (std::none_of(rows.items().begin(), rows.items().end(),
                             [&](const Json& row) { return toQt(row["name"].asText()) == member; }))
                return table.name == "weapons" ? weaponRow(page.project(), member.toStdString())
                                               : Json().set("name", valueFromText(member.toStdString()));
    return Json::object();
}

void addRemover(Page& page, const std::string& field, const StoreValue& store) {
    page.entryTools(field, 0, 1, [store](const Project& project, ListEdit) { return store(project, {}); });
}

} // namespace

std::vector<Declared> declaredFacts(const Page& page, const Json& inherited) {
    std::vector<Declared> all;
    for (const Attribute& attribute : page.project().vocabulary.attributes) {
        const Json* given = inherited.find(attribute.name);
        all.push_back({attribute.name, attribute.type, given ? *given : attribute.initial, given != nullptr,
                       attribute.help, attribute.capacity, attribute.fields});
    }
    return all;
}

std::vector<Declared> declaredParameters(const Page& page, const Json& inherited) {
    std::vector<Declared> all;
    for (const Parameter* parameter : parametersInOrder(page.resolved().parameters)) {
        const Json* given = inherited.find(parameter->name);
        all.push_back(
            {parameter->name, parameter->type, given ? *given : parameter->value, given != nullptr, parameter->help});
    }
    return all;
}

std::vector<Declared> declaredVariables(const Page& page) {
    std::vector<Declared> all;
    for (const Variable& variable : page.resolved().variables)
        all.push_back({variable.name, variable.type, variable.initial, false, variable.help});
    return all;
}

std::vector<Declared> builtInFacts() {
    return {{"position", "vector"},
            {"facing", "vector", Json().push(1).push(0)},
            {"team", "Team"},
            {"alive", "bool", true}};
}

std::vector<Declared> declaredFields(const std::vector<Field>& fields) {
    std::vector<Declared> all;
    all.reserve(fields.size());
    for (const Field& field : fields)
        all.push_back({field.name, field.type, field.initial, false, field.help});
    return all;
}

QString describeInherited(const Json& value, const std::string& giver) {
    const QString text = value.isNull() ? Page::tr("absent") : toQt(value.isArray() ? listed(value) : textOf(value));
    return giver.empty() ? text : Page::tr("%1, as %2").arg(text, toQt(giver));
}

Json firstValueOf(const Page& page, const std::string& type) {
    if (type == "number")
        return 0;
    if (type == "bool")
        return false;
    if (type == "vector")
        return Json().push(0).push(0);
    if (type == "table" || type.starts_with(setPrefix))
        return Json::array();
    return page.membersOf(type).value(0, "none").toStdString();
}

Row& ValueRows::value(const std::string& field, const QString& title, const std::string& type, const Json& now,
                      const StoreValue& store) const {
    const bool isSet = type.starts_with(setPrefix);
    const QStringList members =
        type == "entity" ? entities + QStringList{"none"} : page.membersOf(type.substr(isSet ? setPrefix.size() : 0));
    const bool isChosen = !members.isEmpty();
    const std::string shown = isChosen && isSet && !now.isNull() ? listed(membersIn(now)) : textOf(now);
    const auto edit = [=](const Project& project, const std::string& text) {
        if (text == shown)
            return Command();
        const Json entered = type == "vector"                              ? vectorFromText(text)
                             : !isChosen || type == "bool" || text.empty() ? valueFromText(text)
                             : isSet                                       ? toggled(now, text.substr(1))
                                                                           : Json(text);
        Command command = store(project, entered);
        if (!command.mergeKey.isEmpty())
            command.mergeKey += ' ' + toQt(field);
        return command;
    };
    Row& row = page.field(isChosen ? Row::Kind::option : Row::Kind::code, field, title, shown, edit);
    row.place = place.at(field);
    row.label = Row::Label::beside;
    row.placeholder = type == "vector" ? Page::tr("x, y") : Page::tr("none");
    if (isChosen)
        row.options = QStringList{QString()} + members;
    const Json has = membersIn(now);
    for (int i = 0; isSet && i < row.options.size(); ++i) {
        QString& member = row.options[i];
        const bool isIn = std::count(has.items().begin(), has.items().end(), Json(member.toStdString())) > 0;
        row.captions << (isIn ? Page::tr("Take out %1") : Page::tr("Add %1")).arg(member);
        // Marked, or a set of one member would be taken for the entry that takes it out.
        if (i > 0)
            member.prepend('\t');
    }
    return row;
}

void ValueRows::table(const std::string& field, const Declared& declared, const Json& now,
                      const StoreValue& store) const {
    const Json shown = now.isNull() && showsAsTable(declared, declared.fallback) ? declared.fallback : now;
    const std::vector<Declared> columns = declaredFields(declared.fields);
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const std::string number = std::to_string(i + 1);
        const std::string path = field + '[' + number + ']';
        page.heading(toQt(declared.name + ' ' + number)).place = place.at(path);
        page.entryTools(path, i, shown.size(), [shown, i, store](const Project& project, ListEdit edit) {
            Json rows = shown;
            editList(rows.items(), i, edit);
            return store(project, rows);
        });
        object(path, columns, shown.items()[i], [shown, i, store](const Project& project, const Json& cells) {
            Json rows = shown;
            rows.items()[i] = cells.isNull() ? Json::object() : cells;
            return store(project, rows);
        });
    }
    const auto addButton = [&](const char* suffix, const QString& title, const Json& rows) {
        Row& row = page.button(field + suffix, title, [rows, store](const Project& project) {
            Command command = store(project, rows);
            command.mergeKey.clear();
            return command;
        });
        row.place = place.at(field);
        row.help = toQt(declared.help);
    };
    if (std::ssize(shown.items()) < declared.capacity)
        addButton(".add", Page::tr("Add a row to %1").arg(toQt(declared.name)),
                  Json(shown).push(newRow(page, declared, shown)));
    if (const Field* name = findNamed(declared.fields, "name");
        name && shown.size() > 0 && findNamed(page.project().vocabulary.enumerations, name->type))
        page.link(Page::tr("Edit the names of %1").arg(toQt(name->type)), {"enumeration", name->type});
    if (!now.isNull() && declared.isInherited)
        addButton(".revert", Page::tr("Inherit %1 again").arg(toQt(declared.name)), {});
}

void ValueRows::object(const std::string& field, const std::vector<Declared>& declared, const Json& now,
                       const StoreValue& store, const std::optional<std::string>& except) const {
    for (const Declared& each : declared) {
        const Json& given = now[each.name];
        if (each.name == except || showsAsTable(each, given))
            continue;
        if (each.type == "bool" && each.fallback.isBool() && (given.isNull() || given.isBool()))
            addCheckBox(*this, field + '.' + each.name, each, given, storeOfMember(now, each.name, store));
        else
            addMember(*this, field + '.' + each.name, each, given, storeOfMember(now, each.name, store));
    }
    for (const std::string& name : now.keys()) {
        if (name == except || findNamed(declared, name))
            continue;
        addMember(*this, field + '.' + name, {name}, now[name], storeOfMember(now, name, store));
        addRemover(page, field + '.' + name, storeOfMember(now, name, store));
    }
    for (const Declared& each : declared)
        if (each.name != except && showsAsTable(each, now[each.name]))
            table(field + '.' + each.name, each, now[each.name], storeOfMember(now, each.name, store));
}

void ValueRows::sparseObject(const std::string& field, const QString& adding, const std::vector<Declared>& declared,
                             const Json& now, const StoreValue& store) const {
    for (const std::string& name : now.keys()) {
        const Declared* found = findNamed(declared, name);
        const Declared each = found ? *found : Declared{name};
        const std::string path = field + '.' + name;
        const StoreValue storeOne = storeOfMember(now, name, store);
        if (showsAsTable(each, now[name])) {
            page.heading(toQt(name));
            addRemover(page, path, storeOne);
            table(path, each, now[name], storeOne);
            continue;
        }
        // An empty field would vanish under the user's hands.
        Row& row = addMember(*this, path, each, now[name], storeOne);
        row.options.removeAll(QString());
        if (!row.captions.isEmpty())
            row.captions.removeFirst();
        row.apply = [apply = row.apply](const QString& text) {
            return text.trimmed().isEmpty() ? Page::tr("Enter a value, or remove it.") : apply(text);
        };
        addRemover(page, path, storeOne);
    }
    Json offered;
    for (const Declared& each : declared)
        if (!now.find(each.name))
            offered.set(each.name, each.fallback.isNull() ? firstValueOf(page, each.type) : each.fallback);
    if (offered.isNull())
        return;
    Row& row = page.field(Row::Kind::option, field + ".add", adding, {},
                          [offered, now, store](const Project& project, const std::string& name) {
                              const Json* first = offered.find(name);
                              Command command = first ? storeOfMember(now, name, store)(project, *first) : Command();
                              command.mergeKey.clear();
                              return command;
                          });
    row.options = toQtList(offered.keys());
    row.placeholder = adding;
    row.label = Row::Label::hidden;
    row.place = place.at(field);
}

} // namespace nerve::ui
