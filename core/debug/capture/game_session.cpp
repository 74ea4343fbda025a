#include "core/debug/capture/game_session.h"

#include "core/base/text.h"
#include "core/debug/usual_names.h"

namespace nerve::debug {

using link::Op;
using link::Topic;

std::string trapsOf(const std::vector<Breakpoint>& breakpoints, const Project& project) {
    std::vector<std::string> traps;
    for (const Breakpoint& each : breakpoints) {
        if (!each.enabled || each.logsOnly || each.fromHit > 1 || !trim(each.agents).empty() ||
            !trim(each.condition).empty())
            continue;
        if (each.trigger == Trigger::becomesTrue && each.subject.find('\n') == std::string::npos)
            traps.push_back(each.subject);
        if (each.trigger == Trigger::emergencyBegins)
            for (const Assessment& assessment : project.assessments)
                if (emergencyOf(assessment))
                    traps.push_back(assessment.name + ".emergency");
    }
    return join(traps, "\n");
}

GameSession::GameSession()
    : m_reader([this](const link::Record& record) { hear(record); }), m_outgoing(link::openingOf(link::editorMark)) {}

void GameSession::hear(const link::Record& record) {
    constexpr std::size_t longestRefusal = 1024;
    if (record.op == Op::pace && record.number == m_order) {
        m_obeyed = m_order;
        if (record.id == static_cast<std::uint32_t>(link::Pace::hold))
            m_pace = link::Pace::hold;
    } else if (record.op == Op::text && m_awaitedVerdicts > 0) {
        --m_awaitedVerdicts;
        m_verdicts.push_back({record.id == static_cast<std::uint32_t>(Topic::reloaded),
                              std::string(record.text(0).substr(0, longestRefusal))});
    }
}

void GameSession::say(Op op, std::uint32_t id, std::uint32_t number, link::RecordWriter::Texts texts) {
    link::RecordWriter out;
    out.add(op, NERVE_NO_ENTITY, id, number, {}, texts);
    link::appendBlock(m_outgoing, out.bytes());
}

void GameSession::setPace(link::Pace pace) {
    if (std::exchange(m_pace, pace) != pace)
        say(Op::pace, static_cast<std::uint32_t>(pace), ++m_order);
}

void GameSession::setTraps(const std::string& expressions) {
    if (std::exchange(m_traps, expressions) != expressions)
        say(Op::text, static_cast<std::uint32_t>(Topic::traps), 0, {expressions});
}

void GameSession::reload(std::string_view exported) {
    ++m_awaitedVerdicts;
    say(Op::text, static_cast<std::uint32_t>(Topic::reload), 0, {exported});
}

void GameSession::ping() {
    say(Op::ping);
}

} // namespace nerve::debug
