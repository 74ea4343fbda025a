#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/batch/runner.h"
#include "core/batch/shell.h"
#include "core/exchange/runtime_export.h"
#include "core/sim/prepared.h"

#include <fmt/format.h>

#include <random>

namespace nerve::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostHostMetrics = 200;

// The whole output, or else its last line, after whatever the game has logged.
Checked<Json> metricsIn(std::string_view output) {
    output = trim(output);
    const std::string_view last = output.substr(output.rfind('\n') + 1);
    for (const std::string_view text : {last, output})
        if (Checked<Json> json = parseJson(text); json && json->isObject())
            return json;
    return Checked<Json>::failure({}, output.empty()
                                          ? "printed nothing, where a JSON object of metrics is needed"
                                          : "printed " + quote(last) + " last, and no JSON object of metrics");
}

class HostRunner final : public Runner {
public:
    explicit HostRunner(const Plan& plan) : m_host(plan.host.value_or(Host())), m_arms(plan.arms) {}
    ~HostRunner() override {
        if (std::error_code ignored; !m_folder.empty())
            fs::remove_all(m_folder, ignored);
    }

    Diagnostics prepare(const Plan& plan, Outline& outline) {
        Diagnostics problems;
        const sim::RunSetup& setup = plan.arms.front().setup;
        if (!plan.metrics.empty() || !setup.scenario.empty() || setup.ticks)
            problems.error({}, "a host has no scenario, no limit of ticks, and no metrics but those that it prints");
        Hash fingerprint;
        fingerprint.addText(m_host.command);
        for (std::size_t arm = 0; arm < m_arms.size() && !problems.hasErrors(); ++arm)
            problems.add(addExport(arm, fingerprint));
        const Checked<Json> first =
            problems.hasErrors() ? Checked<Json>{std::nullopt, problems} : call(0, plan.firstSeed);
        if (!first)
            return first.diagnostics;
        for (std::size_t i = 0; i < first->size(); ++i)
            if (const Json& value = first->items()[i]; value.isBool() || value.isNumber() || value.isNull())
                m_metrics.push_back({first->keys()[i], value.isBool() ? Unit::rate : Unit::number});
            else if (value.isText() && parseNumber(value.asText()))
                problems.warning({}, fmt::format("the host prints {} in quotes, so it is text and no metric",
                                                 quote(first->keys()[i])));
        if (m_metrics.empty() || m_metrics.size() > mostHostMetrics)
            problems.error({}, fmt::format("the host must print from 1 to {} numbers or bools, as in {{\"won\": true}}",
                                           mostHostMetrics));
        outline.metrics = m_metrics;
        outline.fingerprint = fingerprint.value();
        return problems;
    }

    Checked<RunResult> run(std::size_t arm, std::uint64_t seed) const override {
        const Checked<Json> printed = call(arm, seed);
        if (!printed)
            return {std::nullopt, printed.diagnostics};
        RunResult result;
        for (const Metric& metric : m_metrics) {
            const Json& value = (*printed)[metric.name];
            if (!value.isNull() && !value.isBool() && (!value.isNumber() || metric.unit == Unit::rate))
                return {std::nullopt, fault(arm, seed,
                                            fmt::format("printed {} for {}, unlike its first run",
                                                        describe(value.kind()), quote(metric.name)))};
            result.values.push_back(value.isNull() ? std::nullopt : std::optional(value.asNumber()));
        }
        return {std::move(result)};
    }

private:
    Diagnostics addExport(std::size_t index, Hash& fingerprint) {
        const Arm& arm = m_arms[index];
        for (std::size_t earlier = 0; earlier < index; ++earlier) {
            if (const Arm& other = m_arms[earlier]; other.project == arm.project &&
                                                    other.setup.presets == arm.setup.presets &&
                                                    other.setup.off == arm.setup.off) {
                m_exports.push_back(m_exports[earlier]);
                return {};
            }
        }
        const Checked<Project> whole = sim::varyProject(*arm.project, arm.setup);
        const Checked<std::string> exported = whole.diagnostics.hasErrors()
                                                  ? Checked<std::string>{std::nullopt, whole.diagnostics}
                                                  : exportRuntime(*whole);
        if (!exported)
            return exported.diagnostics;
        fingerprint.addText(*exported);
        if (std::error_code error; m_folder.empty()) {
            const fs::path folder =
                fs::temp_directory_path(error) / fmt::format("nerve-host-{:08x}", std::random_device()());
            if (error || !fs::create_directory(folder, error))
                return Checked<bool>::failure({}, "cannot make a temporary folder: " + error.message()).diagnostics;
            m_folder = folder;
        }
        return writeFile(m_exports.emplace_back(utf8Of(m_folder / fmt::format("{}.runtime.json", index))), *exported);
    }

    Diagnostics fault(std::size_t arm, std::uint64_t seed, const std::string& what) const {
        Diagnostics problems;
        const std::string& label = m_arms[arm].label;
        problems.error({}, fmt::format("for seed {}{}{}, the host {}", seed, label.empty() ? "" : " of ", label, what));
        return problems;
    }

    Checked<Json> call(std::size_t arm, std::uint64_t seed) const {
        ShellCall call{m_host.command, {"--seed", std::to_string(seed)}, {}, m_host.seconds};
        Json parameters = Json::object();
        for (const sim::Override& given : m_arms[arm].setup.overrides) {
            call.arguments.insert(call.arguments.end(), {"--set", given.name + '=' + given.value});
            parameters.set(given.name, parseJson(given.value).value.value_or(given.value));
        }
        call.environment = {"NERVE_SEED=" + std::to_string(seed), "NERVE_PARAMETERS=" + writeJsonLine(parameters),
                            "NERVE_EXPORT=" + m_exports[arm]};
        const Checked<std::string> output = runInShell(call);
        Checked<Json> metrics = output ? metricsIn(*output) : Checked<Json>{std::nullopt, output.diagnostics};
        return metrics ? std::move(metrics)
                       : Checked<Json>{std::nullopt, fault(arm, seed, metrics.diagnostics.list().front().message)};
    }

    Host m_host;
    std::vector<Arm> m_arms;
    std::vector<Metric> m_metrics;
    fs::path m_folder;
    std::vector<std::string> m_exports; // by arm
};

} // namespace

Checked<std::unique_ptr<Runner>> prepareHost(const Plan& plan, Outline& outline) {
    auto runner = std::make_unique<HostRunner>(plan);
    Checked<std::unique_ptr<Runner>> result{std::nullopt, runner->prepare(plan, outline)};
    if (!result.diagnostics.hasErrors())
        result.value = std::move(runner);
    return result;
}

} // namespace nerve::batch
