#include "core/exchange/cdda/catalogue.h"

#include "core/base/encoding.h"
#include "core/base/foreign_json.h"
#include "core/base/text.h"
#include "core/exchange/cdda/fields.h"

#include <fmt/format.h>

namespace nerve::cdda {
namespace {

bool isItem(std::string_view type) {
    return type == "ITEM" || type == "GUN" || type == "AMMO" || type == "GENERIC" || type == "TOOL" ||
           type == "COMESTIBLE";
}

// The game has many thousands of items, and only this much of them matters.
Json partForGuns(const Json& item) {
    Json part = Json::object();
    part.line = item.line;
    for (const char* key :
         {"id", "abstract", "copy-from", "relative", "proportional", "ranged_damage", "damage", "ammo", "modes"})
        if (const Json* value = item.find(key))
            part.append(key, *value);
    return part;
}

std::size_t valuesIn(const Json& json) {
    std::size_t count = 1;
    for (const Json& item : json.items())
        count += valuesIn(item);
    return count;
}

} // namespace

Diagnostics Catalogue::add(const std::string& path, std::string_view bytes) {
    Checked<std::string> text = decodeText(bytes);
    Checked<Json> json = text ? parseForeignJson(*text) : Checked<Json>();
    Diagnostics& found = text.diagnostics;
    found.add(json.diagnostics);
    if (json && !json->isArray() && !json->isObject())
        found.error({.line = json->line},
                    fmt::format("the file holds {}, not a list of definitions", describe(json->kind())));
    else if (json && (*json)["format"].asText().starts_with("nerve-"))
        found.error({.line = json->line}, "this is a file of Nerve's own, which needs no import; for an engine's "
                                          "declarations, use nerve import --vocabulary");
    found.setFile(path);
    if (found.hasErrors())
        return std::move(found);
    m_report.warnings.add(found);
    m_files.push_back(path);
    if (json->isObject())
        addEntry(std::move(*json));
    else
        for (Json& entry : json->items())
            addEntry(std::move(entry));
    return {};
}

void Catalogue::addEntry(Json entry) {
    const std::string type = entry["type"].isText() ? entry["type"].asText() : "(no type)";
    const bool isMonster = type == "MONSTER";
    if (!isMonster)
        m_report.ignore(Loss::otherEntry, type);
    try {
        if (isMonster)
            keep(std::move(entry), monsters);
        else if (isItem(type))
            keep(partForGuns(entry), items);
        else if (type == "monster_attack")
            keep(std::move(entry), attacks);
    } catch (const Fault& fault) {
        // Anything else is missed only by a gun that needs it, and is reported there.
        if (isMonster) {
            m_report.warnings.warning({.file = m_files.back(), .line = fault.line},
                                      "a monster is left out: " + fault.cause);
            m_report.ignore(Loss::monster, "(unidentified)");
        }
    }
}

void Catalogue::keep(Json entry, std::vector<Definition>& list) {
    const std::size_t values = valuesIn(entry);
    if (values > maxDefinitionValues)
        throw Fault{entry.line, fmt::format("it has more values than the limit of {}", maxDefinitionValues)};
    const bool isAbstract = entry.find("abstract") != nullptr;
    const char* key = isAbstract ? "abstract" : "id";
    if (isAbstract && entry.find("id"))
        throw Fault{entry.line, "it has both 'id' and 'abstract'"};
    const std::size_t ids = listOf(entry[key]).size();
    if (ids == 0)
        throw Fault{entry.line, "it has neither 'id' nor 'abstract'"};
    const Place place{.file = m_files.back(), .line = entry.line};
    m_values += values * ids;
    if (m_values > maxKeptValues)
        throw Refusal{
            place, fmt::format("monsters, guns and ammunition have more values than the limit of {}", maxKeptValues)};

    const Json& json = m_entries.emplace_back(std::move(entry));
    const Json* copied = json.find("copy-from");
    const std::string_view parent = copied ? nameOf(*copied, "copy-from") : std::string_view();
    for (const Json* id : listOf(json[key]))
        list.push_back({nameOf(*id, key), parent, isAbstract, &json, &m_files.back()});
    if (monsters.size() > maxMonsterDefinitions)
        throw Refusal{
            place, fmt::format("there are more definitions of monsters than the limit of {}", maxMonsterDefinitions)};
}

} // namespace nerve::cdda
