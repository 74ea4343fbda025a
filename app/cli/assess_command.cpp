#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/file.h"
#include "core/sim/table_host.h"

#include <fmt/format.h>

#include <iostream>

namespace nerve::cli {
namespace {

std::string cellText(const Json& value) {
    return value.isNumber() ? fmt::format("{:.5g}", value.asNumber()) : value.isNull() ? "none" : settingText(value);
}

void printAssessment(const Json& result) {
    std::vector<std::vector<std::string>> table;
    for (const Json& row : result["rows"].items()) {
        if (table.empty())
            table.push_back(row.keys());
        table.emplace_back();
        for (const Json& cell : row.items())
            table.back().push_back(cellText(cell));
    }
    printTable(table);
    std::cout << (table.empty() ? "" : "\n");
    for (std::size_t i = 0; i < result.size(); ++i)
        if (result.keys()[i] != "rows")
            std::cout << fmt::format("{:<10} {}\n", result.keys()[i], printable(cellText(result.items()[i])));
}

} // namespace

int assess(const Options& options) {
    const Checked<std::string> bytes = readFile(options.input);
    if (!report(bytes.diagnostics))
        return invalidInput;
    const Checked<Json> result = sim::assessTable(*bytes, options.input, options.model, options.setup.overrides);
    if (!report(result.diagnostics))
        return invalidInput;
    if (options.json)
        printJson(*result);
    else
        printAssessment(*result);
    return fine;
}

} // namespace nerve::cli
