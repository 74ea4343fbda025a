#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/project/conflict_notes.h"
#include "core/project/format.h"
#include "core/project/project_file.h"

#include <algorithm>
#include <cmath>

namespace nerve {
namespace {

Place placeOf(const Json& json) {
    return {.line = json.line, .column = json.column};
}

class Reader {
public:
    explicit Reader(Diagnostics& diagnostics) : m_diagnostics(diagnostics) {}

    template <format::IsRecord Record>
    void read(const Json& json, std::string_view name, Record& record) {
        if (!expect(json, name, Json::Kind::object))
            return;
        static const std::vector<std::string> known = [] {
            std::vector<std::string> names;
            format::forEachKey<Record>([&](const auto& key) { names.emplace_back(key.name); });
            return names;
        }();
        format::forEachKey<Record>([&](const auto& key) {
            if (const Json& member = json[key.name]; !member.isNull())
                read(member, key.name, record.*key.member);
            else if (key.presence == format::required)
                m_diagnostics.error(placeOf(json), "this entry of " + quote(name) + " needs " + quote(key.name));
        });
        for (std::size_t i = 0; i < json.size(); ++i) {
            const std::string& key = json.keys()[i];
            if (std::find(known.begin(), known.end(), key) != known.end())
                continue;
            (record.*format::rest<Record>).append(key, json.items()[i]);
            // A node's other fields are its settings, which are checked against its descriptor.
            if (!std::is_same_v<Record, Node> && key != "$schema" && key != conflictsKey)
                m_diagnostics.warning(placeOf(json.items()[i]), "the unknown field " + quote(key) +
                                                                    " is kept but not used" + suggest(key, known));
        }
    }

    bool expect(const Json& json, std::string_view name, Json::Kind kind) {
        if (json.kind() != kind)
            m_diagnostics.error(placeOf(json), quote(name) + " needs " + std::string(describe(kind)) + " here, not " +
                                                   std::string(describe(json.kind())));
        return json.kind() == kind;
    }

    static void read(const Json& json, std::string_view /*name*/, Json& value) { value = json; }

    void read(const Json& json, std::string_view name, std::string& value) {
        // People write the expression 20 without quotes.
        if (json.isNumber() || json.isBool() || expect(json, name, Json::Kind::text))
            value = settingText(json);
    }

    void read(const Json& json, std::string_view name, bool& value) {
        if (expect(json, name, Json::Kind::boolean))
            value = json.asBool();
    }

    void read(const Json& json, std::string_view name, double& value) {
        if (expect(json, name, Json::Kind::number))
            value = json.asNumber();
    }

    void read(const Json& json, std::string_view name, int& value) {
        if (!expect(json, name, Json::Kind::number))
            return;
        if (json.asNumber() != std::floor(json.asNumber()) || std::abs(json.asNumber()) > 2e9)
            m_diagnostics.error(placeOf(json),
                                quote(name) + " needs a whole number below two billion, not " + quote(json.asText()));
        else
            value = static_cast<int>(json.asNumber());
    }

    void read(const Json& json, std::string_view name, Tile& tile) {
        if (!json.isArray() || json.size() != 2)
            return m_diagnostics.error(placeOf(json), quote(name) + " needs a tile, as in [3, 7]");
        read(json.items()[0], name, tile.x);
        read(json.items()[1], name, tile.y);
    }

    template <class T>
    void read(const Json& json, std::string_view name, std::optional<T>& value) {
        read(json, name, value.emplace());
    }

    template <class T>
    void read(const Json& json, std::string_view name, std::vector<T>& list) {
        if (!expect(json, name, Json::Kind::array))
            return;
        for (const Json& item : json.items())
            read(item, name, list.emplace_back());
    }

private:
    Diagnostics& m_diagnostics;
};

template <class Part>
Checked<Part> readPart(std::string_view text, std::string_view name) {
    const Checked<Json> json = parseJson(text);
    Checked<Part> result{Part(), json.diagnostics};
    if (json)
        Reader(result.diagnostics).read(*json, name, *result);
    if (result.diagnostics.hasErrors())
        result.value.reset();
    return result;
}

void checkHeader(const Json& json, FileKind kind, Diagnostics& diagnostics) {
    const std::string wanted(formatName(kind));
    const Json& format = json["format"];
    const Json& version = json["version"];
    if (format.asText() != wanted) {
        std::string message = "this is not a Nerve file: it lacks \"format\": \"" + wanted + "\"";
        if (format.asText() == formatName(FileKind::project))
            message = "this is a project, not an export; make one with: nerve export PROJECT --format runtime -o FILE";
        else if (format.asText() == formatName(FileKind::runtimeExport))
            message = "this is an export for a game; open the project that it was made from";
        diagnostics.error(placeOf(format.isNull() ? json : format), message);
    } else if (version.isNumber() && version.asNumber() > formatVersion) {
        diagnostics.error(placeOf(version), "the file has format version " + version.asText() +
                                                ", and this Nerve reads up to version " +
                                                std::to_string(formatVersion) + "; use a newer Nerve");
    } else if (!version.isNumber() || version.asNumber() != formatVersion) {
        diagnostics.error(placeOf(version.isNull() ? json : version),
                          "the file needs \"version\": " + std::to_string(formatVersion));
    }
}

} // namespace

Checked<Project> readProject(std::string_view bytes, FileKind kind) {
    const Checked<std::string> text = decodeText(bytes);
    Checked<Project> result{std::nullopt, text.diagnostics};
    if (!text)
        return result;
    Checked<Json> json = parseJson(*text);
    result.diagnostics.add(json.diagnostics);
    if (json)
        checkHeader(*json, kind, result.diagnostics);
    if (result.diagnostics.hasErrors())
        return result;
    json->erase("format");
    json->erase("version");
    Project project;
    Reader(result.diagnostics).read(*json, "project", project);
    if (!result.diagnostics.hasErrors())
        result.value = std::move(project);
    return result;
}

Checked<Node> readNode(std::string_view text) {
    return readPart<Node>(text, "node");
}

Checked<std::vector<Node>> readNodes(std::string_view text) {
    return readPart<std::vector<Node>>(text, "nodes");
}

Checked<Declarations> readDeclarations(std::string_view text) {
    const Checked<Json> json = parseJson(text);
    Checked<Declarations> result{Declarations(), json.diagnostics};
    if (json && !json->isObject())
        result.diagnostics.error(placeOf(*json),
                                 "declarations are an object with the lists 'queries' and 'considerations'");
    for (std::size_t i = 0; json && i < json->keys().size(); ++i) {
        const std::string& key = json->keys()[i];
        const Json& list = json->items()[i];
        if (key == "queries")
            Reader(result.diagnostics).read(list, key, result->queries);
        else if (key == "considerations")
            Reader(result.diagnostics).read(list, key, result->considerations);
        else
            result.diagnostics.error(placeOf(list), noSuch("list", key, {"queries", "considerations"}));
    }
    if (result.diagnostics.hasErrors())
        result.value.reset();
    return result;
}

Checked<Project> loadProject(const std::string& path) {
    const Checked<std::string> bytes = readFile(path);
    if (!bytes)
        return {std::nullopt, bytes.diagnostics};
    Checked<Project> project = readProject(*bytes);
    project.diagnostics.setFile(path);
    return project;
}

} // namespace nerve
