#include "widgets/debugger/banner.h"

#include "core/base/text.h"
#include "core/debug/capture/tape.h"
#include "widgets/debugger/node_stepper.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QPainter>
#include <QTimer>

#include <algorithm>

namespace nerve::ui {

Banner::Banner(Workspace& workspace) : m_workspace(workspace) {
    nameWidget(*this, "banner", tr("State of the run"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setFocusPolicy(Qt::NoFocus);

    connect(&workspace, &Workspace::mindChanged, this, &Banner::refresh);

    connect(&workspace.playhead(), &Playhead::noticed, this, &Banner::announce);
    connect(&workspace.playhead(), &Playhead::branchChanged, this, &Banner::refresh);
    m_announcement.setSingleShot(true);
    m_announcement.setInterval(5000);
    connect(&m_announcement, &QTimer::timeout, this, &Banner::refresh);
    // What the user does next is more important than the announcement; what the run does by itself is not.
    const auto endAnnouncement = [this] {
        m_announcement.stop();
        refresh();
    };
    connect(&workspace.playhead(), &Playhead::stateChanged, this, endAnnouncement);
    connect(&NodeStepper::of(workspace), &NodeStepper::changed, this, endAnnouncement);
    connect(&workspace.document(), &Document::changed, this, endAnnouncement);
    connect(this, &QAbstractButton::clicked, this, [this] {
        if (m_workspace.playhead().state() == Playhead::State::blocked)
            emit problemsRequested();
    });
}

void Banner::announce(const QString& headline, const QString& detail) {
    m_announcement.stop();
    refresh();
    // The panels point here for the reason why the project cannot run.
    if (m_workspace.playhead().state() == Playhead::State::blocked)
        present(headline + " · " + text(), m_detail + " · " + detail, m_alarming);
    else
        present(headline, detail, false);
    m_announcement.start();
}

QString Banner::describeStep() const {
    const NodeStepper& stepper = NodeStepper::of(m_workspace);
    const debug::NodeStep* step = stepper.current();
    if (!step)
        return {};
    const Graph* graph = findNamed(m_workspace.project().graphs, step->graph);
    const Node* node = graph ? graph->find(step->node) : nullptr;
    const QStringList results{tr("%1 succeeds"), tr("%1 fails"), tr("%1 runs on"), tr("%1 is skipped"),
                              tr("%1 is aborted")};
    return tr("step %1 of %2: ").arg(stepper.index() + 1).arg(m_workspace.mind()->steps.size()) +
           (step->result ? results[static_cast<int>(*step->result)] : tr("into %1"))
               .arg(node ? nodeTitle(*node) : toQt(step->node));
}

// Empty for a scenario.
QString Banner::describeGame() const {
    const Playhead& playhead = m_workspace.playhead();
    if (!playhead.tape() || !playhead.frame().time)
        return {};
    QStringList parts{tr("game time %1").arg(*playhead.frame().time)};
    if (const int later = playhead.tape()->size() - 1 - playhead.tick();
        playhead.isLive() && !playhead.isMoving() && later > 0)
        parts << tr("the game is at tick %1").arg(playhead.tick() + later);
    if (const std::optional<int> strayed = playhead.strayedAt())
        parts << tr("from tick %1 on, this is not what the game did").arg(*strayed);
    else if (!playhead.isAsCaptured())
        parts << tr("your edit changes no action so far");
    return parts.join(" · ");
}

void Banner::refresh() {
    if (m_announcement.isActive())
        return;
    const Playhead& playhead = m_workspace.playhead();
    const QString tick = QString::number(playhead.tick());
    switch (playhead.state()) {
    case Playhead::State::blocked: {
        // Every project starts like this, and has done nothing wrong.
        if (m_workspace.project().scenarios.empty() && !playhead.tape() &&
            !m_workspace.document().problems().hasErrors())
            return present(tr("Nothing to run yet"), tr("Choose Project, New scenario."), false);
        const auto more = playhead.blockage().count('\n');
        return present(more > 0 ? tr("Cannot run: %1 errors").arg(more + 1) : tr("Cannot run"),
                       playhead.blockage().section('\n', 0, 0).replace(": error: ", ": "), true);
    }
    case Playhead::State::ready:
        return present(playhead.wasOutdated() ? tr("The project changed") : tr("Ready"),
                       playhead.tickBeforeEdit()
                           ? tr("Play (F5) runs it again with your edit; Ctrl+F5 goes on from tick %1.")
                                 .arg(*playhead.tickBeforeEdit())
                       : playhead.wasOutdated() ? tr("Play (F5) runs it again with your edit.")
                                                : tr("Play (F5) runs the scenario; Step (F10) goes tick by tick."),
                       false);
    case Playhead::State::playing:
    case Playhead::State::continuing:
        return present(
            tr("Running: tick %1").arg(tick),
            playhead.played().empty() ? describeGame() : tr("You are playing %1.").arg(toQt(playhead.played())), false);
    case Playhead::State::paused:
        break;
    }
    const QString ending = playhead.isAtEnd() ? toQt(sim::describe(*playhead.outcome())) : QString();
    const QString step = describeStep();
    const debug::Branch& branch = playhead.branch();
    // The canvas shows the graphs as they are now, whichever ran at this tick.
    const bool isBeforeEdit = !branch.rewrites.empty() && playhead.tick() < branch.rewrites.back().tick;
    QString whatIf =
        isBeforeEdit
            ? tr("this tick ran the project as it was before the edit at tick %1").arg(branch.rewrites.back().tick)
        : !branch.empty()     ? toQt(describe(branch))
        : playhead.baseline() ? tr("compared with the run that you kept")
                              : QString();
    if (const QString game = describeGame(); !game.isEmpty())
        whatIf += whatIf.isEmpty() ? game : " · " + game;
    std::vector<debug::Hit> hits = playhead.history().hitsAt(playhead.tick());
    if (hits.empty())
        return present(ending.isEmpty() ? tr("Paused at tick %1").arg(tick)
                                        : tr("Ended at tick %1: %2").arg(tick, ending),
                       !step.isEmpty() ? step : whatIf, false);
    std::stable_partition(hits.begin(), hits.end(),
                          [&](const debug::Hit& hit) { return hit.agent == m_workspace.agent(); });
    QStringList others;
    for (const debug::Hit& hit : hits)
        if (hit.agent != hits.front().agent)
            others << m_workspace.entityName(hit.agent);
    others.removeDuplicates();
    QStringList details{step, toQt(hits.front().detail),
                        others.isEmpty() ? QString() : tr("also %1").arg(others.join(", ")), ending, whatIf};
    details.removeAll(QString());
    present(tr("Paused at tick %1: %2").arg(tick, toQt(hits.front().headline)), details.join(" · "), true);
}

void Banner::present(const QString& headline, const QString& detail, bool alarming) {
    m_detail = detail;
    m_alarming = alarming;
    setText(headline);
    // An ampersand in a name would otherwise become a shortcut.
    setShortcut({});
    setAccessibleDescription(headline + ' ' + detail);
    setToolTip(plainToolTip((headline + '\n' + detail).trimmed()));
    update();
}

void Banner::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_alarming) {
        painter.setPen(colours().failure);
        painter.setBrush(colours().alarm);
        painter.drawRoundedRect(QRectF(rect()).adjusted(6.5, 0.5, -6.5, -0.5), 5, 5);
    }
    const QRect room = rect().adjusted(16, 0, -14, 0);
    const auto write = [&](const QRect& box, const QString& words, const QFont& font, int alpha) {
        painter.setFont(font);
        painter.setPen(withAlpha(colours().text, alpha));
        painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(words, Qt::ElideRight, box.width()));
    };
    const QFont headlineFont = textFont(13, QFont::Medium);
    const int indent = QFontMetrics(headlineFont).horizontalAdvance(text()) + 12;
    if (m_detail.isEmpty() || indent + QFontMetrics(textFont(12)).horizontalAdvance(m_detail) <= room.width()) {
        write(room, text(), headlineFont, 255);
        write(room.adjusted(indent, 0, 0, 0), m_detail, textFont(12), 190);
    } else {
        write(room.adjusted(0, 2, 0, -height() / 2 + 1), text(), textFont(12, QFont::Medium), 255);
        write(room.adjusted(0, height() / 2, 0, -2), m_detail, textFont(11), 190);
    }
}

} // namespace nerve::ui
