// JSON with its encodings, expressions, and tables from spreadsheets.
#include "core/assist/assist.h"
#include "core/base/cbor.h"
#include "core/base/encoding.h"
#include "core/base/foreign_json.h"
#include "core/base/text.h"
#include "core/exchange/input_table.h"
#include "core/expr/names_used.h"
#include "core/presets/presets.h"
#include "core/preview/pasted_table.h"
#include "core/sim/table_host.h"
#include "tests/fuzz/any_game.h"
#include "tests/fuzz/samples.h"

#include <set>

namespace nerve::fuzz {
namespace {

Seeds jsonSeeds() {
    const std::string text = R"({"a": [1, -2.5e3, 18446744073709551616, true, null], "é\n": {"b": "\ud83d\ude00"}})";
    std::string wide = "\xFF\xFE";
    for (const char letter : text)
        wide += {letter, '\0'};
    return {text, wide, "\xEF\xBB\xBF" + text, writeCbor(valueOf(parseJson(text)))};
}

void runJson(std::string_view input) {
    const Checked<std::string> text = decodeText(input);
    parseForeignJson(input);
    const Checked<Json> value = isCbor(input) ? parseCbor(input) : parseJson(text.value.value_or(""));
    if (!value)
        return;
    require(parseJson(writeJson(*value)).value == *value, "what is written as JSON reads back", writeJson(*value));
    require(parseCbor(writeCbor(*value)).value == *value, "what is written as CBOR reads back", writeJson(*value));
}

void addFormulas(const Json& value, std::set<std::string>& formulas) {
    if (value.isText() && value.asText().find_first_of("(<>?+*") != std::string::npos)
        formulas.insert(value.asText());
    for (const Json& item : value.items())
        addFormulas(item, formulas);
}

// A second line gives the rows that the first is evaluated for.
Seeds expressionSeeds() {
    std::set<std::string> formulas{"priority / distance\nthreat", "w.damage\nw in weapons where w.range > 1"};
    addFormulas(valueOf(parseJson(exportOf(sampleProject("ambush")))), formulas);
    addFormulas(valueOf(parseJson(sampleFile("tests/samples/version-1-language.nerve.json"))), formulas);
    return {formulas.begin(), formulas.end()};
}

struct Ambush {
    Ambush() {
        game.populate();
        game.play(3);
    }

    api::Owned<NerveProgram> program = valueOf(api::loadProgram(exportOf(sampleProject("ambush"))));
    AnyGame game{*program};
    std::shared_ptr<const assist::Site> site = assist::siteAt(sampleProject("ambush"), {"watch"});
};

void runExpression(std::string_view input) {
    static const Ambush ambush;
    const std::size_t end = std::min(input.find('\n'), input.size());
    const std::string text(input.substr(0, end));
    const std::string rows(input.substr(std::min(end + 1, input.size())));
    expr::namesUsed(text);
    if (const Checked<api::Owned<NerveWatch>> watch = api::createWatch(*ambush.program, text, rows))
        for (const NerveAgent agent : ambush.game.agents())
            api::readWatch(ambush.game.world(), agent, watch->get());
    // Help while typing takes far longer than the rest, so only some inputs get it.
    if (text.size() % 8 == 0) {
        const std::size_t cursor = std::hash<std::string>()(text) % (text.size() + 1);
        assist::suggestionsAt(*ambush.site, text, cursor);
        assist::explain(*ambush.site, text, cursor);
        assist::callAt(*ambush.site, text, cursor);
    }
}

const std::vector<Formula>& threatInputs() {
    return findNamed(presets(), "kill-rate")->assessments.back().inputs;
}

Seeds tableSeeds() {
    Seeds tables;
    for (const std::string separator : {",", ";", "\t"}) {
        std::string header = "Hostiles\r\nname";
        std::string row = "\"Big \"\"Joe\"\"\"";
        for (const Formula& input : threatInputs()) {
            header += separator + input.name;
            row += separator + (separator == ";" ? "1.000,5" : row.size() % 3 == 0 ? "50%" : "0.5");
        }
        tables.push_back(header + "\r\n" + row + "\r\n" + row + "\r\n");
    }
    return tables;
}

void runTable(std::string_view input) {
    const bool isRead = readInputTable(input, threatInputs()).value.has_value();
    // These two compile a project, so only some inputs get them.
    if (isRead && input.size() % 16 == 0)
        sim::assessTable(input, "table", "kill-rate", {});
    if (input.size() % 64 == 1)
        if (const auto pasted = preview::assessPasted(sampleProject("ambush"), "threat", input))
            preview::resultsAsText(pasted->table, ',');
}

} // namespace

Targets textTargets() {
    return {{"json", Shape::lines, jsonSeeds, runJson},
            {"expression", Shape::lines, expressionSeeds, runExpression},
            {"table", Shape::lines, tableSeeds, runTable}};
}

} // namespace nerve::fuzz
