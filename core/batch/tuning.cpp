#include "core/batch/tuning.h"

#include "core/base/text.h"
#include "core/batch/batch.h"
#include "core/batch/summary.h"

#include <fmt/format.h>
#include <nlopt.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace nerve::batch {
namespace {

constexpr std::size_t mostKnobs = 10;
constexpr int mostConfirmations = 3;

double toleranceOf(const Goal& goal, Unit unit) {
    constexpr double usual = 0.05;
    return goal.tolerance.value_or(unit == Unit::number ? usual * std::abs(goal.value) : usual);
}

// The values that meet it.
std::pair<double, double> spanOf(const Goal& goal, Unit unit) {
    const double tolerance = goal.form == Goal::near ? toleranceOf(goal, unit) : 0;
    return {goal.form == Goal::atMost ? -HUGE_VAL : goal.value - tolerance,
            goal.form == Goal::atLeast ? HUGE_VAL : goal.value + tolerance};
}

// A search that aims at the very edge would be borne out only half of the time, so it aims a standard error inside.
double missOf(const Goal& goal, Unit unit, const Estimate& estimate) {
    constexpr double withoutValue = 1e6;
    if (estimate.count == 0)
        return withoutValue;
    const auto [least, most] = spanOf(goal, unit);
    const double error = std::isfinite(estimate.low) ? (estimate.high - estimate.low) / 4 : 0;
    // A rate of 100% cannot be passed.
    const double room = unit == Unit::number ? HUGE_VAL : std::min(most, 1.0) - std::max(least, 0.0);
    const double margin = std::min({error, (most - least) / 4, std::max(room, 0.0) / 4});
    const double miss = std::max({0.0, least + margin - estimate.mean, estimate.mean - most + margin});
    return miss / (unit == Unit::number && goal.value != 0 ? std::abs(goal.value) : 1);
}

class Search {
public:
    Search(const TuningPlan& plan, int jobs, const std::function<bool(const Tuning&)>& follow)
        : m_plan(plan), m_jobs(jobs), m_follow(follow),
          m_confirmingRuns(plan.confirmingRuns > 0
                               ? plan.confirmingRuns
                               : static_cast<int>(std::min<std::int64_t>(maxRuns, std::int64_t{4} * plan.base.runs))),
          m_freshSeed(plan.base.firstSeed + plan.base.runs) {
        m_tuning.mostRuns = static_cast<std::uint64_t>(plan.attempts) * plan.base.runs +
                            std::uint64_t{mostConfirmations} * m_confirmingRuns;
    }

    Checked<Tuning> run() {
        attempt({});
        if (goesOn() && meets(m_tuning.attempts.front()) && confirm(m_tuning.attempts.front())) {
            m_tuning.verdict = Tuning::alreadyMet;
        } else if (goesOn()) {
            explore();
            judge();
        }
        return m_problems.hasErrors() ? Checked<Tuning>{std::nullopt, m_problems} : Checked<Tuning>{m_tuning};
    }

private:
    bool goesOn() const { return !m_isStopped && !m_problems.hasErrors(); }

    template <class Test>
    bool forAllGoals(const Attempt& attempt, Test test) const {
        for (std::size_t i = 0; i < m_plan.goals.size(); ++i)
            if (attempt.estimates[i].count == 0 ||
                !test(attempt.estimates[i], spanOf(m_plan.goals[i], m_tuning.metrics[i].unit)))
                return false;
        return true;
    }

    bool meets(const Attempt& attempt) const {
        return forAllGoals(attempt, [](const Estimate& each, auto span) {
            return each.mean >= span.first && each.mean <= span.second;
        });
    }

    bool mayMeet(const Attempt& attempt) const {
        return forAllGoals(attempt, [](const Estimate& each, auto span) {
            return each.high >= span.first && each.low <= span.second;
        });
    }

    std::optional<Attempt> measure(const std::vector<sim::Override>& values, std::uint64_t firstSeed, int runs) {
        Plan plan = m_plan.base;
        std::tie(plan.firstSeed, plan.runs) = std::pair(firstSeed, runs);
        for (const sim::Override& value : values)
            setOverride(plan.arms.front().setup, value.name, value.value);
        const Checked<Batch> batch = Batch::prepare(plan);
        m_problems.add(batch ? findMetrics(*batch->outline()) : batch.diagnostics);
        if (!goesOn())
            return std::nullopt;
        Summary summary(batch->outline());
        m_problems.add(batch->run(
            [&](const RunResult& result) {
                summary.add(result);
                ++m_tuning.runs;
                m_isStopped = m_follow && !m_follow(m_tuning);
                return !m_isStopped;
            },
            m_jobs));
        Attempt measured{values, {}, 0, firstSeed};
        for (const Goal& goal : m_plan.goals) {
            const int metric = indexOfNamed(summary.outline().metrics, goal.metric);
            measured.miss += missOf(goal, summary.outline().metrics[metric].unit,
                                    measured.estimates.emplace_back(summary.estimate(0, metric)));
        }
        return goesOn() ? std::optional(measured) : std::nullopt;
    }

    Diagnostics findMetrics(const Outline& outline) {
        Diagnostics problems;
        m_tuning.metrics.clear();
        for (const Goal& goal : m_plan.goals) {
            const Metric* metric = findNamed(outline.metrics, goal.metric);
            if (!metric)
                problems.error({}, noSuch("metric", goal.metric, namesOf(outline.metrics)));
            else if (m_tuning.metrics.emplace_back(*metric).unit != Unit::number && (goal.value < 0 || goal.value > 1))
                problems.error({}, fmt::format("{} is from 0 to 1, or from 0% to 100%", quote(goal.metric)));
        }
        return problems;
    }

    // All attempts share their seeds, so that luck does not tell them apart.
    double attempt(const std::vector<sim::Override>& values) {
        if (const auto known = std::ranges::find(m_tuning.attempts, values, &Attempt::values);
            known != m_tuning.attempts.end())
            return known->miss;
        const std::optional<Attempt> measured = measure(values, m_plan.base.firstSeed, m_plan.base.runs);
        return measured ? m_tuning.attempts.emplace_back(*measured).miss : HUGE_VAL;
    }

    // Rounded as a person would type them, so that what is shown is what was tried.
    std::vector<sim::Override> valuesAt(const double* shares) const {
        std::vector<sim::Override> values;
        for (const Knob& knob : m_plan.knobs) {
            const double span = knob.most - knob.least;
            const double unit = knob.isWhole ? 1 : std::pow(10.0, std::floor(std::log10(span)) - 2);
            // Each whole number gets as much of the range as the others.
            const double value =
                knob.isWhole ? knob.least - 0.5 + *shares++ * (span + 1) : knob.least + *shares++ * span;
            const double round = std::clamp(std::round(value / unit) * unit, knob.least, knob.most);
            values.push_back(
                {knob.name, formatNumber(parseNumber(fmt::format("{:.12g}", round)).value_or(round) + 0.0)});
        }
        return values;
    }

    // DIRECT needs no derivative, and does not stall where a measure is flat, as most are in places.
    void explore() {
        // Those that round to values that were tried cost nothing.
        constexpr int proposalsAnAttempt = 20;
        m_optimiser = nlopt_create(NLOPT_GN_DIRECT_L, static_cast<unsigned>(m_plan.knobs.size()));
        nlopt_set_lower_bounds1(m_optimiser, 0);
        nlopt_set_upper_bounds1(m_optimiser, 1);
        nlopt_set_maxeval(m_optimiser, proposalsAnAttempt * m_plan.attempts);
        nlopt_set_min_objective(
            m_optimiser,
            [](unsigned, const double* shares, double*, void* user) {
                return static_cast<Search*>(user)->propose(shares);
            },
            this);
        std::vector<double> shares(m_plan.knobs.size(), 0.5);
        double least = 0;
        nlopt_optimize(m_optimiser, shares.data(), &least);
        nlopt_destroy(m_optimiser);
    }

    double propose(const double* shares) {
        const auto isOver = [&] {
            return !goesOn() || std::ssize(m_tuning.attempts) >= m_plan.attempts ||
                   (m_tuning.attempts.size() > 1 && m_tuning.attempts.back().miss == 0);
        };
        const double miss = isOver() ? 0 : attempt(valuesAt(shares));
        if (isOver())
            nlopt_force_stop(m_optimiser);
        return miss;
    }

    bool confirm(const Attempt& candidate) {
        ++m_confirmations;
        std::optional<Attempt> fresh =
            measure(candidate.values, std::exchange(m_freshSeed, m_freshSeed + m_confirmingRuns), m_confirmingRuns);
        const bool isMet = fresh && meets(*fresh);
        if (fresh && (isMet || !m_tuning.confirmation || fresh->miss < m_tuning.confirmation->miss))
            m_tuning.confirmation = std::move(fresh);
        return isMet;
    }

    void judge() {
        const bool hasTriedUnchanged = m_confirmations > 0;
        std::vector<Attempt> best(m_tuning.attempts.begin() + (hasTriedUnchanged ? 1 : 0), m_tuning.attempts.end());
        std::ranges::stable_sort(best, {}, &Attempt::miss);
        for (const Attempt& candidate : best) {
            if (!goesOn() || m_confirmations == mostConfirmations || (m_confirmations > 0 && !mayMeet(candidate)))
                break;
            if (confirm(candidate)) {
                m_tuning.verdict = candidate.values.empty() ? Tuning::alreadyMet : Tuning::met;
                return;
            }
        }
        // A search that luck has misled shows nothing about what can be reached.
        const bool wasMisled = std::ranges::any_of(best, [&](const Attempt& each) { return meets(each); });
        if (goesOn() && m_tuning.confirmation)
            m_tuning.verdict = wasMisled || mayMeet(*m_tuning.confirmation) ? Tuning::unconfirmed : Tuning::outOfReach;
    }

    const TuningPlan& m_plan;
    int m_jobs;
    const std::function<bool(const Tuning&)>& m_follow;
    int m_confirmingRuns;
    std::uint64_t m_freshSeed;
    Tuning m_tuning;
    Diagnostics m_problems;
    nlopt_opt m_optimiser = nullptr;
    int m_confirmations = 0;
    bool m_isStopped = false;
};

std::string faultOf(const TuningPlan& plan) {
    if (plan.base.arms.size() != 1 || plan.goals.empty())
        return "tuning needs a goal, and takes no sweep";
    if (plan.knobs.empty() || plan.knobs.size() > mostKnobs)
        return fmt::format("from 1 to {} parameters may move", mostKnobs);
    if (plan.attempts < 2)
        return "tuning takes at least 2 attempts, as the first changes nothing";
    for (const Knob& knob : plan.knobs) {
        if (findNamed(plan.knobs, knob.name) != &knob)
            return quote(knob.name) + " is named twice";
        if (!(knob.least < knob.most && std::isfinite(knob.most - knob.least)))
            return "the range of " + quote(knob.name) + " must end above its start";
    }
    return {};
}

} // namespace

Checked<Tuning> tune(const TuningPlan& plan, int jobs, const std::function<bool(const Tuning&)>& follow) {
    const std::string fault = faultOf(plan);
    return fault.empty() ? Search(plan, jobs, follow).run() : Checked<Tuning>::failure({}, fault);
}

std::string describe(const Goal& goal, Unit unit) {
    const std::string value = describe(goal.value, unit);
    return goal.form == Goal::near
               ? fmt::format("{} = {} ± {}", goal.metric, value, describe(toleranceOf(goal, unit), unit))
               : fmt::format("{} {} {}", goal.metric, goal.form == Goal::atLeast ? "≥" : "≤", value);
}

std::string describe(const Tuning& tuning, const TuningPlan& plan) {
    if (tuning.verdict == Tuning::searching || !tuning.confirmation)
        return fmt::format("The search has not ended; it has made {} of up to {} attempts.", tuning.attempts.size(),
                           plan.attempts);
    const Attempt& best = *tuning.confirmation;
    std::vector<std::string> values;
    for (const sim::Override& value : best.values)
        values.push_back(value.name + " = " + value.value);
    std::vector<std::string> figures;
    std::uint64_t seeds = 0;
    for (std::size_t i = 0; i < plan.goals.size(); ++i) {
        figures.push_back(plan.goals[i].metric + " is " + describe(best.estimates[i], tuning.metrics[i].unit));
        seeds = std::max(seeds, best.estimates[i].count);
    }
    const std::string with = values.empty() ? "the project as it is" : join(values, ", ");
    const std::string verdict =
        tuning.verdict == Tuning::alreadyMet ? "The goal is met already."
        : tuning.verdict == Tuning::met      ? fmt::format("The goal is met with {}.", with)
        : tuning.verdict == Tuning::unconfirmed
            ? fmt::format("The goal is not confirmed; more runs or attempts may reach it. Nearest is {}.", with)
            : fmt::format("The goal is out of reach of {} attempts within these ranges. Nearest is {}.",
                          tuning.attempts.size(), with);
    return fmt::format("{} On {} fresh seed{}, {}.", verdict, seeds, seeds == 1 ? "" : "s", join(figures, ", and "));
}

} // namespace nerve::batch
