#include "core/batch/results_format.h"

#include "core/base/json_list.h"
#include "core/base/text.h"
#include "core/batch/results_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>

namespace nerve::batch {
namespace {

constexpr std::array<std::string_view, 4> designWords{"plain", "sweep", "comparison", "ranking"};
constexpr std::array<std::string_view, 3> unitWords{"number", "share", "rate"};

Json toJson(const std::vector<sim::Override>& overrides) {
    Json object = Json::object();
    for (const sim::Override& given : overrides)
        object.set(given.name, given.value);
    return object;
}

// Notes whether anything that it was asked for is not as it must be.
struct Fields {
    std::int64_t whole(const Json& json, std::int64_t least, std::int64_t most) {
        const double number = json.asNumber();
        const bool fits = json.isNumber() && number >= static_cast<double>(least) &&
                          number <= static_cast<double>(most) && number == std::floor(number);
        areSound = areSound && fits;
        return fits ? static_cast<std::int64_t>(number) : least;
    }

    int index(const Json& json, std::int64_t least, std::size_t end) {
        return static_cast<int>(whole(json, least, static_cast<std::int64_t>(end) - 1));
    }

    std::uint64_t wide(const Json& json, int base) {
        const std::string& text = json.asText();
        std::uint64_t number = 0;
        const auto end = std::from_chars(text.data(), text.data() + text.size(), number, base);
        areSound = areSound && end.ec == std::errc() && end.ptr == text.data() + text.size();
        return number;
    }

    template <class Enum, class Words>
    Enum word(const Json& json, const Words& words) {
        const auto found = std::ranges::find(words, json.asText());
        areSound = areSound && found != words.end();
        return static_cast<Enum>(found == words.end() ? 0 : found - words.begin());
    }

    bool areSound = true;
};

std::vector<std::string> textsOf(const Json& list) {
    std::vector<std::string> texts;
    for (const Json& item : list.items())
        texts.push_back(item.asText());
    return texts;
}

std::vector<sim::Override> overridesOf(const Json& object) {
    std::vector<sim::Override> overrides;
    for (const std::string& name : object.keys())
        overrides.push_back({name, object[name].asText()});
    return overrides;
}

// The reports count on these.
bool isWellFormed(const Outline& outline) {
    std::size_t points = outline.design == Design::ranking ? 2 : 1;
    for (const Axis& axis : outline.axes)
        points *= std::min(axis.values.size(), maxArms + 1);
    const bool isPaired = outline.design == Design::comparison || outline.design == Design::ranking;
    for (int arm = 0; arm < std::ssize(outline.arms); ++arm)
        if (outline.arms[arm].reference != (isPaired && arm % 2 == 1 ? arm - 1 : -1))
            return false;
    const std::size_t mostAxes = outline.design == Design::plain ? 0 : outline.design == Design::ranking ? 1 : 2;
    return outline.axes.size() <= mostAxes && outline.axes.empty() == (mostAxes == 0) &&
           points == outline.arms.size() && points - 1 < maxArms && !outline.metrics.empty() &&
           (outline.design != Design::comparison || outline.axes.back().values.size() == 2);
}

} // namespace

std::string hexOf(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

Json toJson(const ResultsHeader& header) {
    const Outline& outline = header.outline;
    Json axes = Json::array();
    for (const Axis& axis : outline.axes)
        axes.push(Json().set("name", axis.name).set("values", jsonListOf(axis.values)));
    Json arms = Json::array();
    for (const Outline::Arm& arm : outline.arms)
        arms.push(Json()
                      .set("label", arm.label)
                      .set("reference", arm.reference)
                      .set("scenario", arm.setup.scenario)
                      .set("ticks", arm.setup.ticks ? Json(*arm.setup.ticks) : Json())
                      .set("set", toJson(arm.setup.overrides))
                      .set("presets", toJson(arm.setup.presets))
                      .set("off", jsonListOf(arm.setup.off)));
    Json metrics = Json::array();
    for (const Metric& metric : outline.metrics)
        metrics.push(Json()
                         .set("name", metric.name)
                         .set("unit", unitWords[static_cast<std::size_t>(metric.unit)])
                         .set("help", metric.help));
    Json nodes = Json::array();
    for (const Outline::Node& node : outline.nodes)
        nodes.push(Json().set("path", node.path).set("title", node.title).set("choice", node.isChoice));
    return Json()
        .set("format", resultsFormatName)
        .set("version", resultsVersion)
        .set("shard", header.shard.number)
        .set("shards", header.shard.of)
        .set("project", outline.project)
        .set("scenario", outline.scenario)
        .set("fingerprint", hexOf(outline.fingerprint))
        // A double cannot hold every seed.
        .set("first_seed", std::to_string(outline.firstSeed))
        .set("seeds", outline.runs)
        .set("design", designWords[static_cast<std::size_t>(outline.design)])
        .set("axes", axes)
        .set("arms", arms)
        .set("metrics", metrics)
        .set("nodes", nodes);
}

Checked<ResultsHeader> headerFrom(const Json& json) {
    using Result = Checked<ResultsHeader>;
    if (json["format"].asText() != resultsFormatName)
        return Result::failure({}, "these are no results of a batch; make them with: nerve batch PROJECT -o FILE");
    if (json["version"].asNumber() > resultsVersion)
        return Result::failure(
            {}, fmt::format("the results have version {}, and this Nerve reads up to {}; use a newer Nerve",
                            json["version"].asText(), resultsVersion));
    Fields read;
    ResultsHeader header{{.project = json["project"].asText(),
                          .scenario = json["scenario"].asText(),
                          .fingerprint = read.wide(json["fingerprint"], 16),
                          .design = read.word<Design>(json["design"], designWords),
                          .firstSeed = read.wide(json["first_seed"], 10),
                          .runs = static_cast<int>(read.whole(json["seeds"], 1, maxRuns))}};
    header.shard.of = static_cast<int>(read.whole(json["shards"], 1, maxShards));
    header.shard.number = static_cast<int>(read.whole(json["shard"], 1, header.shard.of));
    Outline& outline = header.outline;
    for (const Json& axis : json["axes"].items())
        outline.axes.push_back({axis["name"].asText(), textsOf(axis["values"])});
    for (const Json& arm : json["arms"].items())
        outline.arms.push_back(
            {arm["label"].asText(),
             read.index(arm["reference"], -1, maxArms),
             {arm["scenario"].asText(), 1,
              arm["ticks"].isNull() ? std::nullopt : std::optional(read.index(arm["ticks"], 0, INT_MAX)),
              overridesOf(arm["set"]), overridesOf(arm["presets"]), textsOf(arm["off"])}});
    for (const Json& metric : json["metrics"].items())
        outline.metrics.push_back(
            {metric["name"].asText(), read.word<Unit>(metric["unit"], unitWords), metric["help"].asText()});
    for (const Json& node : json["nodes"].items())
        outline.nodes.push_back({node["path"].asText(), node["title"].asText(), node["choice"].asBool()});
    constexpr std::size_t mostTallies = maxArms * 1000;
    return read.areSound && isWellFormed(outline) && outline.arms.size() * outline.metrics.size() <= mostTallies
               ? Result{std::move(header)}
               : Result::failure({.line = 1}, "the first line is damaged");
}

std::string differenceOf(const Outline& own, const Outline& other) {
    const Json mine = toJson(ResultsHeader{own});
    const Json theirs = toJson(ResultsHeader{other});
    const auto differs = [&](const char* key) { return !(mine[key] == theirs[key]); };
    if (differs("project"))
        return "another project, " + quote(other.project);
    if (differs("scenario"))
        return other.scenario.empty() ? "a host" : "another scenario, " + quote(other.scenario);
    if (differs("first_seed") || differs("seeds"))
        return fmt::format("other seeds, {} from {}", other.runs, other.firstSeed);
    if (differs("design") || differs("axes") || differs("arms"))
        return "another sweep, or other settings";
    if (differs("metrics"))
        return "other metrics";
    return mine == theirs           ? ""
           : other.scenario.empty() ? "another host, or another version of the project"
                                    : "another version of the project";
}

Json toJson(const RunResult& result) {
    Json values = Json::array();
    for (const std::optional<double>& value : result.values)
        values.push(value ? Json(*value) : Json());
    Json findings = Json::array();
    for (const Finding& finding : result.findings)
        findings.push(Json()
                          .set("fault", faultWords[static_cast<std::size_t>(finding.fault)])
                          .set("kind", finding.kind)
                          .set("node", finding.node)
                          .set("agent", finding.agent)
                          .set("tick", finding.tick)
                          .set("text", finding.text));
    std::string ran;
    for (const bool hasRun : result.ran)
        ran += hasRun ? '1' : '0';
    Json passedOver = Json::array();
    for (const RunResult::Sighting& sighting : result.passedOver)
        passedOver.push(Json().push(sighting.node).push(sighting.tick).push(sighting.agent));
    return Json()
        .set("run", static_cast<double>(result.index))
        .set("hash", hexOf(result.hash))
        .set("values", values)
        .set("findings", findings)
        .set("ran", ran)
        .set("passed_over", passedOver);
}

std::optional<RunResult> resultFrom(const Json& json, const Outline& outline) {
    Fields read;
    RunResult result{
        static_cast<std::uint64_t>(read.whole(json["run"], 0, static_cast<std::int64_t>(outline.size()) - 1)),
        read.wide(json["hash"], 16)};
    for (const Json& value : json["values"].items()) {
        result.values.push_back(value.isNull() ? std::nullopt : std::optional(value.asNumber()));
        read.areSound = read.areSound && (value.isNull() || value.isNumber());
    }
    for (const Json& each : json["findings"].items())
        result.findings.push_back({read.word<Fault>(each["fault"], faultWords), each["kind"].asText(),
                                   each["node"].asText(), each["agent"].asText(), read.index(each["tick"], 0, INT_MAX),
                                   each["text"].asText()});
    for (const char digit : json["ran"].asText())
        result.ran.push_back(digit == '1');
    for (const Json& each : json["passed_over"].items()) {
        if (each.size() != 3)
            return std::nullopt;
        result.passedOver.push_back({read.index(each.items()[0], 0, outline.nodes.size()),
                                     read.index(each.items()[1], 0, INT_MAX), each.items()[2].asText()});
    }
    const bool fits =
        read.areSound && result.values.size() == outline.metrics.size() && result.ran.size() == outline.nodes.size();
    return fits ? std::optional(std::move(result)) : std::nullopt;
}

} // namespace nerve::batch
