#include "core/exchange/vocabulary_import.h"

#include "core/project/project_file.h"

#include <map>

namespace nerve {
namespace {

void keepUnsaid(std::vector<Field>& declared, const std::vector<Field>& own);

template <class Declaration>
void keepUnsaid(Declaration& declared, const Declaration& own) {
    if (declared.help.empty())
        declared.help = own.help;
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

Checked<Vocabulary> loadDeclarations(const std::string& path) {
    const Checked<Project> file = loadProject(path);
    Checked<Vocabulary> result;
    // What a project would keep as an unknown field is a slip here, and would take the place of the right one.
    for (const Diagnostic& each : file.diagnostics.list())
        result.diagnostics.error(each.place, each.message);
    if (!file.diagnostics.empty())
        return result;
    if (file->vocabulary == Vocabulary())
        return Checked<Vocabulary>::failure({},
                                            "this file declares nothing: it needs a \"vocabulary\", as a project has");
    Project bare;
    bare.name = file->name;
    bare.unknown = file->unknown;
    bare.vocabulary = file->vocabulary;
    if (writeProject(bare) != writeProject(*file))
        result.diagnostics.warning({}, "only the vocabulary of this file is taken");
    result.value = file->vocabulary;
    return result;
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
