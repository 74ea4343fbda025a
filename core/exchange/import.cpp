#include "core/exchange/import.h"

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/exchange/btcpp/convert.h"
#include "core/exchange/cdda/convert.h"

#include <fmt/format.h>

namespace nerve {
namespace {

// The name counts only where the content does not tell, so that a broken file gets the right reader's message.
bool isJson(const std::string& path, const std::string& bytes) {
    const std::string text = decodeText(bytes).value.value_or("");
    const std::string_view start = trim(text).substr(0, 1);
    return start == "[" || start == "{" || (start != "<" && lowerCase(path).ends_with(".json"));
}

Checked<Imported> importTrees(const std::string& path, const std::string& bytes) {
    Checked<Imported> result;
    try {
        const btcpp::Document document = btcpp::readDocument(path, bytes, result.diagnostics);
        result.value = Imported{btcpp::convert(document, result.diagnostics), document.nodes, document.files};
    } catch (const btcpp::Refusal& refusal) {
        result.diagnostics.error(refusal.place, refusal.cause);
    }
    return result;
}

} // namespace

Checked<Imported> importFile(const std::string& path) {
    Checked<Imported> result;
    if (std::error_code missing; std::filesystem::is_directory(pathOf(path), missing))
        result = cdda::convertFolder(path);
    else if (const Checked<std::string> bytes = readFile(path); !bytes)
        result.diagnostics = bytes.diagnostics;
    else
        result = isJson(path, *bytes) ? cdda::convertFile(path, *bytes) : importTrees(path, *bytes);
    result.diagnostics.setFile(path);
    return result;
}

std::string describe(const Ignored& ignored) {
    constexpr std::size_t mostNames = 8;
    std::vector<std::string> names;
    for (const auto& [name, count] : ignored.names) {
        if (names.size() == mostNames) {
            names.push_back(fmt::format("and {} more", ignored.names.size() - mostNames));
            break;
        }
        names.push_back(count == 1 ? quote(name) : fmt::format("{} {}", quote(name), count));
    }
    return fmt::format("{} ({}): {}", ignored.what, ignored.count, join(names, ", "));
}

} // namespace nerve
