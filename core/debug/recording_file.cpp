#include "core/debug/recording_file.h"

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/json_list.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/debug/capture/capture_file.h"
#include "core/debug/capture/tape_reader.h"
#include "core/project/project_file.h"
#include "core/sim/stage.h"

#include <fmt/format.h>

#include <charconv>
#include <fstream>

namespace nerve::debug {
namespace {

constexpr std::string_view formatName = "nerve-recording";
constexpr std::size_t mostChanges = 1000;
constexpr std::size_t mostRewrites = 32;
constexpr std::size_t telltaleBytes = 200;

std::string lineOf(const Project& project) {
    return writeJsonLine(*parseJson(writeProject(project))) + '\n';
}

Json toJson(const std::vector<sim::Override>& overrides) {
    Json list = Json::array();
    for (const sim::Override& given : overrides)
        list.push(Json().set("name", given.name).set("value", given.value));
    return list;
}

Json headerOf(const SavedRun& run) {
    const sim::RunSetup& setup = run.script.setup;
    const Json standing = standingOf(run);
    Json rewrites = Json::array();
    for (const Rewrite& rewrite : run.script.branch.rewrites)
        rewrites.push(rewrite.tick);
    return Json()
        .set("format", formatName)
        .set("version", recordingVersion)
        .set("scenario", setup.scenario)
        // A double cannot hold every seed.
        .set("seed", std::to_string(setup.seed))
        .set("limit", setup.ticks ? Json(*setup.ticks) : Json())
        .set("set", toJson(setup.overrides))
        .set("presets", toJson(setup.presets))
        .set("off", jsonListOf(setup.off))
        .set("changes", standing["changes"])
        .set("rewrites", rewrites)
        .set("ticks", static_cast<int>(run.checks.size()))
        .set("playhead", standing["playhead"])
        .set("agent", standing["agent"])
        .set("notes", standing["notes"]);
}

template <class Number>
std::optional<Number> wholeNumber(std::string_view text) {
    Number number = 0;
    const auto end = std::from_chars(text.data(), text.data() + text.size(), number);
    return end.ec == std::errc() && end.ptr == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

class Reader {
public:
    explicit Reader(std::string_view text) : m_rest(text) {}

    Checked<SavedRun> run() {
        if (!readHeader() || !readProjects())
            return {std::nullopt, m_diagnostics};
        readTicks();
        return {std::move(m_run), m_diagnostics};
    }

private:
    bool fail(std::string message) {
        m_diagnostics.error({.line = m_line}, std::move(message));
        return false;
    }

    // The project is one line, so its columns are the file's.
    void failWithin(const Diagnostics& project) {
        for (const Diagnostic& fault : project.list())
            if (fault.severity == Severity::error)
                m_diagnostics.error({.line = m_line, .column = fault.place.line > 0 ? fault.place.column : 0},
                                    "the project in the recording cannot be read: " + fault.message);
    }

    // Blank lines are passed over. The last may lack its end.
    std::string_view nextLine() {
        std::string_view line;
        while (line.empty() && !m_rest.empty()) {
            const std::size_t end = std::min(m_rest.find_first_of("\r\n"), m_rest.size());
            line = trim(m_rest.substr(0, end));
            m_isWhole = end < m_rest.size();
            m_rest.remove_prefix(std::min(m_rest.size(), end + (m_rest.substr(end).starts_with("\r\n") ? 2 : 1)));
            ++m_line;
        }
        return line;
    }

    bool readHeader() {
        const std::string_view line = nextLine();
        const Checked<Json> parsed = parseJson(line);
        if (!parsed || (*parsed)["format"].asText() != formatName)
            return fail(line.find(formatName) == std::string_view::npos ? "this is no recording"
                        : m_isWhole                                     ? "the recording's first line is damaged"
                                    : "the recording is cut short before its project, so nothing of it can be shown");
        const Json& header = *parsed;
        if (!header["version"].isNumber() || header["version"].asNumber() < 1)
            return fail("the recording has no version");
        if (header["version"].asNumber() > recordingVersion)
            return fail(fmt::format("the recording has version {}, and this Nerve reads up to {}; use a newer Nerve",
                                    formatNumber(header["version"].asNumber()), recordingVersion));
        const std::optional<std::uint64_t> seed = wholeNumber<std::uint64_t>(header["seed"].asText());
        if (!seed)
            return fail("the recording's seed is no whole number");
        if (header["rewrites"].size() > mostRewrites)
            return fail(fmt::format("a recording holds at most {} rewrites", mostRewrites));
        if (std::string fault = readStanding(header, m_run); !fault.empty())
            return fail(std::move(fault));
        sim::RunSetup& setup = m_run.script.setup = {header["scenario"].asText(), *seed};
        if (header["limit"].isNumber())
            setup.ticks = tickFrom(header["limit"]);
        for (const auto& [key, list] : {std::pair("set", &setup.overrides), std::pair("presets", &setup.presets)})
            for (const Json& given : header[key].items())
                list->push_back({given["name"].asText(), given["value"].asText()});
        for (const Json& node : header["off"].items())
            setup.off.push_back(node.asText());
        for (const Json& tick : header["rewrites"].items())
            m_rewrites.push_back(tickFrom(tick));
        m_ticks = tickFrom(header["ticks"]);

        return true;
    }

    std::shared_ptr<const Project> readOneProject() {
        Checked<Project> project = readProject(nextLine());
        if (!project && m_rest.empty())
            fail("the recording is cut short within its project, so nothing of it can be shown");
        else if (!project)
            failWithin(project.diagnostics);
        else if (!project->includes.empty())
            fail("the project in a recording cannot include files");
        return m_diagnostics.hasErrors() ? nullptr : std::make_shared<const Project>(std::move(*project));
    }

    bool readProjects() {
        m_run.script.project = readOneProject();
        for (const int tick : m_rewrites)
            if (!m_diagnostics.hasErrors())
                m_run.script.branch.add(Rewrite{tick, readOneProject()});
        return !m_diagnostics.hasErrors();
    }

    void readTicks() {
        constexpr std::size_t digits = 4;
        while (std::ssize(m_run.checks) < m_ticks) {
            const std::string_view line = nextLine();
            std::uint16_t check = 0;
            if (line.size() != digits ||
                std::from_chars(line.data(), line.data() + digits, check, 16).ptr != line.data() + digits)
                break;
            m_run.checks.push_back(check);
        }
        const auto whole = static_cast<int>(m_run.checks.size());
        if (whole < m_ticks)
            m_diagnostics.warning({.line = m_line},
                                  fmt::format("the recording is {}: it has {} of its {} ticks",
                                              m_rest.empty() ? "cut short" : "damaged", whole, m_ticks));
        m_run.tick = std::max(0, std::min(m_run.tick, whole - 1));
    }

    std::string_view m_rest;
    int m_line = 0;
    bool m_isWhole = false;
    int m_ticks = 0;
    std::vector<int> m_rewrites;
    SavedRun m_run;
    Diagnostics m_diagnostics;
};

} // namespace

Json standingOf(const SavedRun& run) {
    Json changes = Json::array();
    for (const Alteration& each : run.script.branch.alterations)
        changes.push(
            Json().set("tick", each.tick).set("agent", each.agent).set("name", each.name).set("value", each.value));
    return Json()
        .set("changes", changes)
        .set("playhead", run.tick)
        .set("agent", run.agent)
        .set("notes", toJson(run.notes));
}

std::string readStanding(const Json& standing, SavedRun& run) {
    if (standing["changes"].size() > mostChanges)
        return fmt::format("a recording holds at most {} changes", mostChanges);
    for (const Json& each : standing["changes"].items())
        run.script.branch.add(
            {tickFrom(each["tick"]), each["agent"].asText(), each["name"].asText(), each["value"].asText()});
    run.tick = tickFrom(standing["playhead"]);
    run.agent = standing["agent"].asText();
    run.notes = notesFrom(standing["notes"]);
    return {};
}

std::string writeRecording(const SavedRun& run) {
    if (run.script.tape)
        return writeCapture(run);
    std::string text = writeJsonLine(headerOf(run)) + '\n' + lineOf(*run.script.project);
    for (const Rewrite& rewrite : run.script.branch.rewrites)
        text += lineOf(*rewrite.project);
    for (const std::uint16_t check : run.checks)
        fmt::format_to(std::back_inserter(text), "{:04x}\n", check);
    return text;
}

Checked<SavedRun> readRecording(std::string_view bytes) {
    if (isCapture(bytes))
        return readCapture(bytes);
    const Checked<std::string> text = decodeText(bytes);
    if (!text)
        return {std::nullopt, text.diagnostics};
    Checked<SavedRun> run = Reader(*text).run();
    run.diagnostics.add(text.diagnostics);
    return run;
}

bool isRecording(std::string_view bytes) {
    std::string start(bytes.substr(0, telltaleBytes));
    // As UTF-16 has them.
    std::erase(start, '\0');
    return isCapture(bytes) || start.find(fmt::format("\"{}\"", formatName)) != std::string::npos;
}

std::optional<Checked<std::string>> readIfRecording(const std::string& path) {
    std::string start(telltaleBytes, ' ');
    // What has been read from a pipe is gone.
    if (std::error_code missing; std::filesystem::is_regular_file(pathOf(path), missing))
        std::ifstream(pathOf(path), std::ios::binary).read(start.data(), telltaleBytes);
    if (!isRecording(start) && !path.ends_with(recordingSuffix) && !path.ends_with(captureSuffix))
        return std::nullopt;
    if (path.ends_with(captureSuffix) && !isRecording(start) && readFile(path))
        return Checked<std::string>::failure({.file = path}, "this is no capture");
    return readFile(path, isCapture(start) ? maxTapeBytes : maxFileBytes);
}

std::optional<int> firstMismatch(const std::vector<std::uint16_t>& recorded,
                                 const std::vector<std::uint16_t>& replayed) {
    const auto [a, b] = std::mismatch(recorded.begin(), recorded.end(), replayed.begin(), replayed.end());
    return a == recorded.end() || b == replayed.end() ? std::nullopt
                                                      : std::optional(static_cast<int>(a - recorded.begin()));
}

} // namespace nerve::debug
