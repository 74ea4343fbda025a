// check and export.
#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/exchange/export.h"
#include "core/includes/join.h"
#include "core/lab/check.h"
#include "core/lab/patch_effects.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace nerve::cli {
namespace {

using runtime::save::Carry;
using Effects = std::vector<lab::PatchEffect>;

constexpr std::pair<Carry, const char*> fates[] = {
    {Carry::dropped, "dropped"}, {Carry::restarted, "restarted"}, {Carry::defaulted, "defaulted"}};

// Nothing if either has errors. Those of the old one are added; its warnings are past mending.
std::optional<Effects> effectsAgainst(const Options& options, Checked<Project>& project) {
    Diagnostics& diagnostics = project.diagnostics;
    const Checked<Project> old = lab::loadLogic(*options.against);
    for (const Diagnostic& diagnostic : old.diagnostics.list())
        if (diagnostic.severity == Severity::error)
            diagnostics.error(diagnostic.place, diagnostic.message);
    if (diagnostics.hasErrors())
        return std::nullopt;
    const Checked<Project> now = lab::logicOf(*project);
    Checked<Effects> effects = now ? lab::effectsOfPatch(*old, *now) : Checked<Effects>{std::nullopt, now.diagnostics};
    diagnostics.add(effects.diagnostics);
    return std::move(effects.value);
}

Json effectsAsJson(const Effects& effects) {
    Json out;
    for (const auto& [fate, word] : fates) {
        Json list = Json::array();
        for (const lab::PatchEffect& effect : effects) {
            if (effect.how != fate)
                continue;
            Json kinds;
            for (const std::string& kind : effect.kinds)
                kinds.push(kind);
            Json each;
            each.set("what", effect.what).set("name", effect.name).set("why", effect.why).set("kinds", kinds);
            list.push(each.set("renamed_to", effect.renamedTo.empty() ? Json() : Json(effect.renamedTo)));
        }
        out.set(word, std::move(list));
    }
    return out;
}

void printEffects(const Effects& effects, const std::string& old) {
    constexpr std::size_t mostKindsNamed = 4;
    std::vector<std::string> counts;
    for (const auto& [fate, word] : fates) {
        int count = 0;
        for (const lab::PatchEffect& effect : effects) {
            if (effect.how != fate)
                continue;
            ++count;
            std::string line = fmt::format("{:9}  {}", word, effect.what);
            line += effect.name.empty() ? "" : " '" + effect.name + "'";
            if (effect.kinds.size() > mostKindsNamed)
                line += fmt::format(" of {} kinds", effect.kinds.size());
            else if (!effect.kinds.empty())
                line += " of " + join(effect.kinds, ", ");
            std::cout << printable(line + ": " + effect.why) << '\n';
            if (!effect.renamedTo.empty())
                std::cout << printable(fmt::format("{:9}  if '{}' is its new name, keep the old one: saves go by it",
                                                   "", effect.renamedTo))
                          << '\n';
        }
        counts.push_back(fmt::format("{} {}", count, word));
    }
    std::cout << fmt::format("saves of {}: {}\n", printable(old), join(counts, ", "));
}

int exportFolder(const Project& project, const Options& options) {
    const Checked<std::vector<std::string>> paths = exportSdk(project, options.output);
    if (!paths && !report(paths.diagnostics, options.input))
        return invalidInput;
    if (options.json) {
        Json files;
        for (const std::string& path : *paths)
            files.push(path);
        printJson(Json().set("folder", options.output).set("files", files));
    }
    return fine;
}

} // namespace

int check(const Options& options) {
    Checked<Project> project = loadWholeProject(options.input);
    Diagnostics& diagnostics = project.diagnostics;
    if (project)
        diagnostics.add(checkProject(*project));
    diagnostics.setFile(options.input);
    const std::optional<Effects> effects = options.against ? effectsAgainst(options, project) : std::nullopt;
    const Json errors = listOf(diagnostics, Severity::error);
    const Json warnings = listOf(diagnostics, Severity::warning);
    if (options.json) {
        Json out = Json().set("errors", errors).set("warnings", warnings);
        if (options.against)
            out.set("saves", effects ? effectsAsJson(*effects) : Json());
        printJson(out);
    } else {
        report(diagnostics);
        std::cout << fmt::format("{}: {} error{}, {} warning{}\n", printable(options.input), errors.size(),
                                 errors.size() == 1 ? "" : "s", warnings.size(), warnings.size() == 1 ? "" : "s");
        if (effects)
            printEffects(*effects, *options.against);
    }
    const bool loses = effects && std::any_of(effects->begin(), effects->end(), [](const lab::PatchEffect& effect) {
                           return effect.how != Carry::defaulted;
                       });
    return diagnostics.hasErrors() || (options.strict && loses) ? invalidInput : fine;
}

int exportProject(const Options& options) {
    const Checked<Project> project = loadWholeProject(options.input);
    if (!report(project.diagnostics) || !report(checkProject(*project), options.input) ||
        !sparesProjects(options.output))
        return invalidInput;
    const std::string& format = options.exportFormat;
    if (format == "sdk")
        return exportFolder(*project, options);
    const Checked<std::string> exported = exportFor(*project, format, options.output);
    if (!report(exported.diagnostics, options.input))
        return invalidInput;
    // A new date on a header would have the whole game compiled again.
    const bool isCurrent = format == "header" && readFile(options.output).value == *exported;
    if (!isCurrent && !report(writeFile(options.output, *exported)))
        return invalidInput;
    if (options.json)
        printJson(Json().set("file", options.output));
    return fine;
}

} // namespace nerve::cli
