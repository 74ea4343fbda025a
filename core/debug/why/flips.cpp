#include "core/debug/why/flips.h"

#include "core/base/text.h"
#include "core/debug/decision_tracker.h"
#include "core/debug/replay.h"

#include <fmt/format.h>

#include <cmath>

namespace nerve::debug {
namespace {

// In multiples of the value's own size.
constexpr double strides[] = {0.05, 0.2, 0.5, 1, 3, 10, 100};
constexpr int shownDigits = 3;
constexpr int mostHalvings = 24;

double scaleOf(const Lever& lever) {
    const double size = std::abs(*lever.value.number);
    return size > 0 ? size : lever.least && lever.most ? std::min(1.0, (*lever.most - *lever.least) / 4) : 1;
}

class Trial {
public:
    Trial(Replay& replay, const Explanation& explanation, const Lever& lever, bool forItsNode)
        : m_replay(replay), m_explanation(explanation), m_question(explanation.question), m_lever(lever),
          m_forItsNode(forItsNode) {}

    // None unless it flips.
    std::optional<Flip> with(const std::string& value) {
        const Alteration alteration{m_question.tick, m_lever.agent, m_lever.name, value};
        const Checked<sim::CheckedAlteration> checked = m_replay.check(alteration);
        if (!checked)
            return std::nullopt;
        m_replay.seekEndOf(m_question.tick - 1);
        m_replay.keepPlace();
        m_replay.seek(m_question.tick);
        m_decisions.begin(m_replay.probe());
        m_nodeHolds = false;
        const std::size_t unknownBefore = m_replay.run().unknownAnswers();
        m_replay.tryStep(*checked, *this);
        m_decisions.end();
        // To die of the change is no other decision. Nor can one be promised on answers that the game never gave.
        if (m_replay.run().unknownAnswers() > unknownBefore || !m_decisions.hadTurn(m_question.agent) ||
            !m_replay.probe().thinks(m_question.agent))
            return std::nullopt;
        Decision decision = m_decisions.decision(m_question.agent);
        if (m_forItsNode ? !m_nodeHolds : decision.key == m_explanation.decision.key)
            return std::nullopt;
        return Flip{m_lever, alteration, std::nullopt, m_lever.name + " = " + value, std::move(decision)};
    }

    std::optional<Flip> with(double value) {
        std::optional<Flip> flip = with(formatNumber(value));
        if (flip) {
            flip->number = value;
            flip->claim =
                fmt::format("{} {} {}", m_lever.name, value > *m_lever.value.number ? "≥" : "≤", formatNumber(value));
        }
        return flip;
    }

    void hear(const NerveTraceEvent& event) {
        if (static_cast<int>(event.entity) != m_question.agent)
            return;
        m_decisions.hear(event);
        if (!m_forItsNode || event.kind != NERVE_TRACE_TICKED ||
            (event.result != NERVE_RUNNING && event.result != NERVE_SUCCESS))
            return;
        const Reason& wanted = m_explanation.reasons[m_explanation.answer];
        m_nodeHolds = m_nodeHolds || (wanted.node == event.node && wanted.graph == event.graph);
    }

private:
    Replay& m_replay;
    const Explanation& m_explanation;
    const Question& m_question;
    const Lever& m_lever;
    bool m_forItsNode;
    DecisionTracker m_decisions;
    bool m_nodeHolds = false;
};

// The unit of the last digit shown of numbers of that size.
double unitOf(double size) {
    return std::pow(10.0, std::floor(std::log10(std::max(size, 1e-300))) + 1 - shownDigits);
}

double tidy(double value) {
    return parseNumber(fmt::format("{:.12g}", value)).value_or(value) + 0.0;
}

// `near` does not flip it and `far` does. Halves the way between them over round numbers, so that what is shown is what
// was tried.
Flip narrow(Trial& trial, double near, Flip far, double scale) {
    for (int left = mostHalvings; left > 0; --left) {
        const double middle = (near + *far.number) / 2;
        const double unit = unitOf(std::max(std::abs(middle), scale / 100));
        const double round = tidy(std::round(middle / unit) * unit);
        if (round <= std::min(near, *far.number) || round >= std::max(near, *far.number))
            break;
        if (std::optional<Flip> flip = trial.with(round))
            far = std::move(*flip);
        else
            near = round;
    }
    return far;
}

double distanceOf(const Flip& flip) {
    return flip.number ? std::abs(*flip.number - *flip.lever.value.number) / scaleOf(flip.lever) : 1;
}

} // namespace

std::optional<Flip> findFlip(Replay& replay, const Explanation& explanation, const Lever& lever, bool forItsNode) {
    Trial trial(replay, explanation, lever, forItsNode && explanation.isAnsweredNodeIdle);
    std::optional<Flip> best;
    for (const std::string& alternative : lever.alternatives)
        if (!best)
            best = trial.with(alternative);
    if (lever.alternatives.empty() && lever.value.number) {
        const double start = *lever.value.number;
        const double scale = scaleOf(lever);
        const double least = std::min(start, lever.least.value_or(-HUGE_VAL));
        const double most = std::max(start, lever.most.value_or(HUGE_VAL));
        std::array tried{start, start};
        for (const double stride : strides) {
            for (const int side : {0, 1}) {
                const double beyond = start + (side == 0 ? 1 : -1) * stride * scale;
                const double unit = unitOf(std::max(std::abs(beyond), scale / 100));
                const double value = std::clamp(tidy(std::round(beyond / unit) * unit), least, most);
                const double near = std::exchange(tried[side], value);
                if (std::optional<Flip> flip = near == value ? std::nullopt : trial.with(value))
                    if (Flip nearest = narrow(trial, near, std::move(*flip), scale);
                        !best || distanceOf(nearest) < distanceOf(*best))
                        best = std::move(nearest);
            }
            if (best)
                break;
        }
    }
    if (best && lever.agent != replay.info().entities[explanation.question.agent].name)
        best->claim = lever.agent + "'s " + best->claim;
    return best;
}

void sortFlips(std::vector<Flip>& flips) {
    std::ranges::stable_sort(flips, {},
                             [](const Flip& flip) { return std::pair(!flip.lever.isParameter, distanceOf(flip)); });
}

} // namespace nerve::debug
