// Fields of the inspector that edit one named record of the project.
#pragma once

#include "widgets/document/record_edits.h"
#include "widgets/inspector/page.h"
#include "widgets/inspector/value_rows.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>

namespace nerve::ui {

// Makes fields that edit one record, or the part of it that `reach` finds.
template <class Record, class Part = Record>
struct Fields {
    Page& page;
    Section<Record> section;
    Place place;
    std::function<Part&(Record&)> reach;
    // Who gives the inherited value of a field such as "facts.health"; without this, no one is named.
    std::function<std::string(const std::string& field)> giver;
    QStringList entities; // that a fact or a parameter can name

    QString inheritedText(const std::string& field, const Json& value) const {
        return describeInherited(value, giver ? giver(field) : std::string());
    }

    // For ValueRows.
    StoreValue storeOf(Json Part::*value) const {
        return [in = section, where = place, find = reach, value](const Project& project, const Json& entered) {
            return editRecord(project, in, where.item, where.partId,
                              [&](Record& record) { find(record).*value = entered; });
        };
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
        page.heading(Page::tr("Facts"));
        ValueRows{page, place, entities, giver}.object("facts", declaredFacts(page, inherited), part.facts,
                                                       storeOf(&Part::facts), except);
    }

    void overrides(const Part& part, const Json& inherited = {}) const {
        if (!page.resolved().parameters.empty())
            page.heading(Page::tr("Parameter overrides"));
        ValueRows{page, place, entities, giver}.object("parameters", declaredParameters(page, inherited),
                                                       part.parameters, storeOf(&Part::parameters));
    }
};

template <class Record>
Fields<Record> fieldsOf(Page& page, Section<Record> section, const Place& place) {
    return {page, section, {place.section, place.item}, [](Record& record) -> Record& { return record; }};
}

} // namespace nerve::ui
