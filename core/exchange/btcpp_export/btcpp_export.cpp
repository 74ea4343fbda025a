#include "core/exchange/btcpp_export/btcpp_export.h"

#include "core/compile/compile.h"
#include "core/exchange/btcpp_export/starts.h"
#include "core/exchange/btcpp_export/trees.h"
#include "core/includes/origins.h"
#include "core/presets/presets.h"
#include "core/project/disabled.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

namespace nerve {
namespace {

using namespace btcpp_export;

// XML has no way to hold most control characters, nor U+FFFE and U+FFFF.
std::string asText(std::string text) {
    for (char& each : text)
        if ((static_cast<unsigned char>(each) < ' ' && each != '\n' && each != '\t') || each == '\x7F')
            each = ' ';
    for (const std::string_view barred : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
        for (std::size_t at = 0; (at = text.find(barred, at)) != std::string::npos;)
            text.replace(at, barred.size(), " ");
    return text;
}

void append(pugi::xml_node parent, const Element& element) {
    pugi::xml_node node = parent.append_child(element.tag.c_str());
    for (const auto& [name, value] : element.attributes)
        node.append_attribute(name.c_str()).set_value(asText(value).c_str());
    if (!element.text.empty())
        node.text().set(asText(element.text).c_str());
    for (const Element& child : element.children)
        append(node, child);
}

std::string fileOf(const Element& root) {
    pugi::xml_document document;
    append(document, root);
    std::ostringstream text;
    text << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n' << btcppNotice << '\n';
    document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
    return text.str();
}

// Each pass may find more keys that can be absent. A long chain of them is cut short by assuming that all can.
Element translate(const Project& logic, const runtime::Program& program, Diagnostics& diagnostics) {
    constexpr int maxPasses = 8;
    Absences absences;
    for (int pass = 1;; ++pass) {
        if (pass == maxPasses)
            absences.addAll();
        const std::size_t known = absences.count();
        diagnostics = {};
        Element root = translateProject(logic, program, absences, diagnostics);
        if (absences.count() == known)
            return root;
    }
}

} // namespace

Checked<std::string> writeBtcpp(const Project& project) {
    Project logic = *applyPresets(project);
    addMissingKinds(logic);
    const Checked<runtime::Program> program = compile::compileProject(logic);
    if (program.diagnostics.hasErrors())
        return {std::nullopt, traceBack(project, program.diagnostics)};
    if (std::optional<Project> enabled = withoutDisabledNodes(logic))
        logic = std::move(*enabled);
    Checked<std::string> result;
    try {
        result.value = fileOf(translate(logic, *program, result.diagnostics));
    } catch (const TooDeep& failure) {
        result.diagnostics.error(failure.place, fmt::format("this would nest deeper than the {} levels that "
                                                            "BehaviorTree.CPP loads; move a part into a subtree",
                                                            maxElementDepth));
    }
    result.diagnostics = traceBack(project, result.diagnostics);
    return result;
}

} // namespace nerve
