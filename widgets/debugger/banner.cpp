#include "widgets/debugger/banner.h"

#include "widgets/debugger/workspace.h"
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
    connect(&workspace.playhead(), &Playhead::stateChanged, this, &Banner::refresh);
    connect(&workspace, &Workspace::mindChanged, this, &Banner::refresh);
    connect(this, &QAbstractButton::clicked, this, [this] {
        if (m_workspace.playhead().state() == Playhead::State::blocked)
            emit problemsRequested();
    });
}

void Banner::announce(const QString& headline, const QString& detail) {
    refresh();
    // The panels point here for the reason why the project cannot run.
    if (m_workspace.playhead().state() == Playhead::State::blocked)
        present(headline + " · " + text(), m_detail + " · " + detail, m_alarming);
    else
        present(headline, detail, false);
    QTimer::singleShot(4000, this, &Banner::refresh);
}

void Banner::refresh() {
    const Playhead& playhead = m_workspace.playhead();
    const QString tick = QString::number(playhead.tick());
    switch (playhead.state()) {
    case Playhead::State::blocked: {
        // Every project starts like this, and has done nothing wrong.
        if (m_workspace.project().scenarios.empty() && !m_workspace.document().problems().hasErrors())
            return present(tr("Nothing to run yet"), tr("Choose Project, New scenario."), false);
        const auto more = playhead.blockage().count('\n');
        return present(more > 0 ? tr("Cannot run: %1 errors").arg(more + 1) : tr("Cannot run"),
                       playhead.blockage().section('\n', 0, 0).replace(": error: ", ": "), true);
    }
    case Playhead::State::ready:
        return present(playhead.wasOutdated() ? tr("The project changed") : tr("Ready"),
                       playhead.wasOutdated() ? tr("Play (F5) runs it again with your edit.")
                                              : tr("Play (F5) runs the scenario; Step (F10) goes tick by tick."),
                       false);
    case Playhead::State::playing:
    case Playhead::State::continuing:
        return present(tr("Running: tick %1").arg(tick),
                       playhead.played().empty() ? QString() : tr("You are playing %1.").arg(toQt(playhead.played())),
                       false);
    case Playhead::State::paused:
        break;
    }
    const QString ending = playhead.isAtEnd() ? toQt(sim::describe(*playhead.outcome())) : QString();
    std::vector<debug::Hit> hits = playhead.history().hitsAt(playhead.tick());
    if (hits.empty())
        return present(ending.isEmpty() ? tr("Paused at tick %1").arg(tick)
                                        : tr("Ended at tick %1: %2").arg(tick, ending),
                       {}, false);
    std::stable_partition(hits.begin(), hits.end(),
                          [&](const debug::Hit& hit) { return hit.agent == m_workspace.agent(); });
    QStringList others;
    for (const debug::Hit& hit : hits)
        if (hit.agent != hits.front().agent)
            others << m_workspace.entityName(hit.agent);
    others.removeDuplicates();
    QStringList details{toQt(hits.front().detail), others.isEmpty() ? QString() : tr("also %1").arg(others.join(", ")),
                        ending};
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
