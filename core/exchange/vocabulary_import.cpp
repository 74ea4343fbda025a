#include "core/exchange/vocabulary_import.h"

#include "core/base/text.h"

#include <map>

namespace nerve {
namespace {

void keepUnsaid(std::vector<Field>& declared, const std::vector<Field>& own);

template <class Declaration>
void keepUnsaid(Declaration& declared, const Declaration& own) {
    if (declared.help.empty())
        declared.help = own.help;
    if (declared.unknown.size() == 0)
        declared.unknown = own.unknown;
    if constexpr (requires { declared.initial; }) {
        if (declared.initial.isNull() && declared.type == own.type)
            declared.initial = own.initial;
    }
    if constexpr (std::is_same_v<Declaration, Action>) {
        declared.standIn = declared.standIn ? declared.standIn : own.standIn;
        keepUnsaid(declared.outputs, own.outputs);
    } else if constexpr (std::is_same_v<Declaration, Query>) {
        if (declared.standIn.isNull() && declared.type == own.type)
            declared.standIn = own.standIn;
    }
    if constexpr (requires { declared.parameters; })
        keepUnsaid(declared.parameters, own.parameters);
    if constexpr (requires { declared.fields; })
        keepUnsaid(declared.fields, own.fields);
}

template <class Declaration>
std::map<std::string, std::size_t> placesOf(const std::vector<Declaration>& list) {
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < list.size(); ++i)
        places.try_emplace(list[i].name, i);
    return places;
}

template <class Declaration>
void keepEachUnsaid(std::vector<Declaration>& declared, const std::vector<Declaration>& own) {
    const std::map<std::string, std::size_t> places = placesOf(own);
    for (Declaration& each : declared)
        if (const auto place = places.find(each.name); place != places.end())
            keepUnsaid(each, own[place->second]);
}

void keepUnsaid(std::vector<Field>& declared, const std::vector<Field>& own) {
    keepEachUnsaid(declared, own);
}

template <class Declaration>
void replace(std::vector<Declaration>& own, std::vector<Declaration> declared) {
    keepEachUnsaid(declared, own);
    if (!declared.empty())
        own = std::move(declared);
}

template <class Declaration>
void update(std::vector<Declaration>& own, std::vector<Declaration> declared) {
    keepEachUnsaid(declared, own);
    std::map<std::string, std::size_t> places = placesOf(own);
    // A name that is declared twice ends up twice, and is reported as any such.
    for (Declaration& each : declared)
        if (const auto place = places.extract(each.name))
            own[place.mapped()] = std::move(each);
        else
            own.push_back(std::move(each));
}

} // namespace

Diagnostics checkDeclarations(const Project& file) {
    Diagnostics diagnostics;
    Vocabulary known = file.vocabulary;
    known.unknown = {};
    for (const std::string& key : file.vocabulary.unknown.keys())
        diagnostics.error(
            {"vocabulary"},
            noSuch("list", key, {"enumerations", "attributes", "actions", "queries", "events", "jobs", "marks"}));
    if (known == Vocabulary() && !diagnostics.hasErrors())
        diagnostics.error({}, "this file declares nothing: it needs a \"vocabulary\", as a project has");
    if (!file.graphs.empty() || !file.kinds.empty() || !file.parameters.empty() || !file.includes.empty())
        diagnostics.warning({}, "only the vocabulary of this file is taken");
    return diagnostics;
}

Vocabulary withDeclarations(Vocabulary own, const Vocabulary& declared) {
    replace(own.attributes, declared.attributes);
    replace(own.actions, declared.actions);
    replace(own.queries, declared.queries);
    update(own.enumerations, declared.enumerations);
    update(own.events, declared.events);
    update(own.jobs, declared.jobs);
    update(own.marks, declared.marks);
    return own;
}

} // namespace nerve
