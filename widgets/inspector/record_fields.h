// Fields of the inspector that edit one named record of the project.
#pragma once

#include "widgets/document/record_edits.h"
#include "widgets/inspector/page.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>

namespace nerve::ui {

// Anything else in a table's place is shown as text, so that it can be mended.
inline bool isTable(const Json& value) {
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
    // Who gives the inherited value of a field such as "facts.health"; without this, no one is named.
    std::function<std::string(const std::string& field)> giver;

    QString inheritedText(const std::string& field, const Json& value) const {
        const QString text = value.isNull() ? Page::tr("absent") : toQt(settingText(value));
        const std::string name = giver ? giver(field) : std::string();
        return name.empty() ? text : Page::tr("%1, as %2").arg(text, toQt(name));
    }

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
        acceptOnlyNumbers(row, whole, false);
        return row;
    }

    Row& optionalWhole(const std::string& field, const QString& title, const Part& part,
                       std::optional<int> Part::*count) const {
        Row& row = add(Row::Kind::code, field, title, part.*count ? std::to_string(*(part.*count)) : "",
                       [count](Part& changed, const std::string& text) { changed.*count = wholeFromText(text); });
        acceptOnlyNumbers(row, true, true);
        return row;
    }

    Row& member(const std::string& field, Json Part::*object, const Part& part, const std::string& key) const {
        return add(Row::Kind::code, field + '.' + key, toQt(key), settingText((part.*object)[key]),
                   [object, key](Part& changed, const std::string& text) {
                       setOrErase(changed.*object, key, valueFromText(text));
                   });
    }

    // Every attribute has a field, in which `inherited` or its default shows while it is empty.
    // The caller has its own field for the fact `except`.
    void facts(const Part& part, const Json& inherited, const std::optional<std::string>& except = {}) const {
        const std::vector<Attribute>& attributes = page.project().vocabulary.attributes;
        page.heading(Page::tr("Facts"));
        for (const Attribute& attribute : attributes) {
            if (attribute.name == except || (attribute.type == "table" && isTable(part.facts[attribute.name])))
                continue;
            Row& row = member("facts", &Part::facts, part, attribute.name);
            const Json& fallback = inherited.find(attribute.name) ? inherited[attribute.name] : attribute.initial;
            row.placeholder = inheritedText("facts." + attribute.name, fallback);
            row.help = toQt(attribute.help);
        }
        for (const std::string& key : part.facts.keys())
            if (key != except && !findNamed(attributes, key))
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

    void overrides(const Part& part, const Json& inherited = {}) const {
        const std::vector<Parameter>& parameters = page.resolved().parameters;
        if (!parameters.empty())
            page.heading(Page::tr("Parameter overrides"));
        for (const Parameter* parameter : parametersInOrder(parameters)) {
            Row& row = member("parameters", &Part::parameters, part, parameter->name);
            const Json* given = inherited.find(parameter->name);
            row.placeholder =
                given ? inheritedText("parameters." + parameter->name, *given) : toQt(settingText(parameter->value));
            row.help = toQt(parameter->help);
            if (const QStringList members = page.membersOf(parameter->type); !members.isEmpty()) {
                row.kind = Row::Kind::option;
                row.options = QStringList{QString()} + members;
                if (!given)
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

} // namespace nerve::ui
