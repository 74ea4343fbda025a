#include "widgets/sheet/sheet_figures.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>

namespace nerve::ui {
namespace {

QString firstLines(const Diagnostics& diagnostics, Severity severity) {
    constexpr int mostLines = 3;
    QStringList lines;
    for (const Diagnostic& problem : diagnostics.list()) {
        if (problem.severity != severity)
            continue;
        const Place& place = problem.place;
        lines << (!place.section.empty() ? toQt(describe(place)) + ": "
                  : place.line > 0 && !problem.message.starts_with("row ")
                      ? SheetFigures::tr("line %1: ").arg(place.line)
                      : QString()) +
                     toQt(problem.message);
    }
    return lines.mid(0, mostLines).join('\n') +
           (lines.size() > mostLines ? SheetFigures::tr("\nand %1 more").arg(lines.size() - mostLines) : QString());
}

} // namespace

SheetFigures::SheetFigures(Workspace& workspace, QObject* parent) : QObject(parent), m_workspace(workspace) {
    const Playhead& playhead = workspace.playhead();
    connect(&workspace.document(), &Document::changed, this, [this, &playhead](const Change& change) {
        if (change.kind == Change::Kind::project) {
            m_pasted.clear();
            m_result = {};
        }
        if (!change.affectsLogic())
            return;
        m_resuming = !m_assessment.empty() && !usesPasted() && playhead.wasOutdated();
        refresh();
    });
    const auto followPlayhead = [this, &playhead] {
        const bool arrived = playhead.hasBegun() && (playhead.isSettled() || playhead.isMoving());
        if (arrived || (!playhead.hasBegun() && !playhead.wasOutdated()))
            m_resuming = false;
        if (playhead.hasBegun() && !m_resuming)
            m_tick = playhead.tick();
        if (!usesPasted())
            refresh();
    };
    connect(&workspace, &Workspace::mindChanged, this, followPlayhead);
    connect(&playhead, &Playhead::stateChanged, this, followPlayhead, Qt::QueuedConnection);
    connect(&playhead, &Playhead::runChanged, this, &SheetFigures::resumeRun, Qt::QueuedConnection);
}

void SheetFigures::resumeRun() {
    Playhead& playhead = m_workspace.playhead();
    if (m_resuming && playhead.state() == Playhead::State::ready && playhead.isSettled())
        playhead.seek(m_tick);
}

void SheetFigures::follow(const std::string& assessment) {
    if (std::exchange(m_assessment, assessment) == assessment)
        return;
    m_result = {};
    m_resuming = m_resuming && !assessment.empty();
    refresh();
}

void SheetFigures::usePasted(bool use) {
    if (hasPasted())
        m_pasted[m_assessment].isUsed = use;
    m_result = {};
    refresh();
}

void SheetFigures::paste(const std::string& text) {
    if (trim(text).empty()) {
        say("error", tr("The clipboard holds no text. Copy the cells in your spreadsheet, with their header row."));
    } else if (auto computed = preview::assessPasted(m_workspace.project(), m_assessment, text)) {
        m_pasted[m_assessment] = {text};
        take(std::move(computed));
    } else {
        say("error", tr("Nothing was pasted: %1").arg(firstLines(computed.diagnostics, Severity::error)));
    }
    emit changed();
}

void SheetFigures::say(const char* tone, const QString& status) {
    m_tone = tone;
    m_status = status;
}

void SheetFigures::refresh() {
    if (m_assessment.empty())
        return;
    if (usesPasted())
        take(preview::assessPasted(m_workspace.project(), m_assessment, m_pasted[m_assessment].text));
    else
        readPlayhead();
    emit changed();
}

void SheetFigures::take(Checked<preview::PastedResult> computed) {
    m_stale = !computed;
    if (!computed)
        return say("error", firstLines(computed.diagnostics, Severity::error));
    m_result = std::move(*computed);
    const std::size_t count = m_result.table.rows.size();
    QStringList lines{count == 1 ? tr("1 row.") : tr("%1 rows.").arg(count)};
    if (!m_result.missing.empty())
        lines[0] += tr(" The table has no column for %1.").arg(toQt(join(m_result.missing, ", ")));
    if (!computed.diagnostics.empty())
        lines << firstLines(computed.diagnostics, Severity::warning);
    say(m_result.missing.empty() && lines.size() == 1 ? "muted" : "warning", lines.join('\n'));
}

void SheetFigures::readPlayhead() {
    const Playhead& playhead = m_workspace.playhead();
    const Assessment* assessment = findNamed(m_workspace.document().resolved().assessments, m_assessment);
    const QString orPaste =
        assessment && !trim(assessment->over).empty() ? tr(" Or paste a table (Ctrl+V).") : QString();
    m_stale = playhead.state() == Playhead::State::blocked;
    if (m_stale)
        return say("warning", m_workspace.project().scenarios.empty()
                                  ? tr("There is no scenario to run. Add one to see figures.") + orPaste
                                  : tr("No new figures until the project's errors are mended."));
    if (m_resuming || (!playhead.hasBegun() && !playhead.isSettled()))
        return;
    const std::vector<debug::EntityView>& entities = playhead.frame().entities;
    const auto tableOf = [&](int entity) {
        const bool thinks = entity >= 0 && entity < std::ssize(entities) && entities[entity].mind;
        return thinks ? findNamed(entities[entity].mind->assessments, m_assessment) : nullptr;
    };
    int agent = m_workspace.agent();
    for (int other = 0; !tableOf(agent) && other < std::ssize(entities); ++other)
        agent = other;
    m_result = {};
    if (!tableOf(agent))
        return say("warning", tr("No agent keeps it at this tick. Tick a brain in the inspector.") + orPaste);
    m_result.table = *tableOf(agent);
    QString status =
        tr("%1 at tick %2 of %3.")
            .arg(m_workspace.entityName(agent), QString::number(playhead.tick()), toQt(playhead.info().scenario));
    if (m_result.table.rows.empty() && !m_result.table.columns.empty())
        status += tr(" No rows: step on (F10).") + orPaste;
    say("muted", status);
}

} // namespace nerve::ui
