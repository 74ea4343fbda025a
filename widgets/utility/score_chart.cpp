#include "widgets/utility/score_chart.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr int legendWidth = 96;
constexpr int bandHeight = 15;
constexpr int scaleHeight = 15;
// How many nodes one sweep may score, which keeps a slider moving freely.
constexpr int nodeBudget = 120000;

preview::InputValues offTheAxes(const ScoreChart::Subject& subject) {
    preview::InputValues values = subject.values;
    for (const int input : {subject.x.input, subject.y.input})
        if (input >= 0)
            values[input].reset();
    return values;
}

QString valueText(const preview::Axis& axis, double share) {
    return !axis.isBool ? shortNumber(axis.valueAt(share)) : axis.valueAt(share) != 0 ? "true" : "false";
}

} // namespace

ScoreChart::ScoreChart() {
    nameWidget(*this, "previewChart", tr("Chart of the scores"));
    setCursor(Qt::CrossCursor);
}

void ScoreChart::present(Subject subject) {
    if (subject.bench != m_subject.bench || subject.x != m_subject.x || subject.y != m_subject.y ||
        offTheAxes(subject) != offTheAxes(m_subject))
        m_verdicts.clear();
    m_subject = std::move(subject);
    update();
}

void ScoreChart::sweepIfStale() {
    if (!m_verdicts.empty())
        return;
    const int cells = std::max(48, nodeBudget / m_subject.nodeCount);
    const int side = std::min(24, static_cast<int>(std::sqrt(cells / 8.0)));
    m_rows = !isMap() ? 1 : m_subject.y.isBool ? 2 : 2 * side;
    m_columns = std::min(isMap() && m_rows > 2 ? 100 : 300, cells / m_rows / 2 * 2);
    m_verdicts = preview::sweep(*m_subject.bench, m_subject.values, m_subject.x, m_columns, m_subject.y, m_rows);
    m_outcomes.clear();
    for (const preview::Verdict& verdict : m_verdicts)
        if (std::find(m_outcomes.begin(), m_outcomes.end(), verdict.winners) == m_outcomes.end())
            m_outcomes.push_back(verdict.winners);
    std::sort(m_outcomes.begin(), m_outcomes.end());
}

QRectF ScoreChart::area() const {
    return QRectF(rect()).adjusted(36, 6, -legendWidth, -scaleHeight - (isMap() ? 1 : bandHeight + 4));
}

QPointF ScoreChart::sharesAt(QPointF position) const {
    const QRectF box = area();
    return {std::clamp((position.x() - box.left()) / std::max(1.0, box.width()), 0.0, 1.0),
            std::clamp((box.bottom() - position.y()) / std::max(1.0, box.height()), 0.0, 1.0)};
}

QString ScoreChart::titleOf(const std::vector<int>& winners) const {
    QStringList titles;
    for (const int winner : winners)
        titles << m_subject.choices[winner];
    return winners.empty() ? tr("no choice") : titles.join(" + ");
}

QColor ScoreChart::colourOf(const std::vector<int>& winners) const {
    if (winners.size() < 2)
        return winners.empty() ? colours().wire : entityColour(winners[0]);
    const auto index = std::find(m_outcomes.begin(), m_outcomes.end(), winners) - m_outcomes.begin();
    return entityColour(static_cast<int>(m_subject.choices.size() + index));
}

QString ScoreChart::describe(QPointF position) {
    if (!m_subject.bench)
        return {};
    sweepIfStale();
    const QPointF shares = sharesAt(position);
    const auto cell = [](double share, int cells) { return std::min(cells - 1, static_cast<int>(share * cells)); };
    const preview::Verdict& verdict = m_verdicts[cell(shares.y(), m_rows) * m_columns + cell(shares.x(), m_columns)];
    const QString at = valueText(m_subject.x, shares.x()) + (isMap() ? ", " + valueText(m_subject.y, shares.y()) : "");
    return tr("At %1: %2").arg(at, titleOf(verdict.winners));
}

// Each region is named where it has room, so that colour is not all that tells them apart.
void ScoreChart::paintWinners(QPainter& painter, const QRectF& box) const {
    struct Run {
        QRectF box;
        double merit = 0;
    };
    const QSizeF cell(box.width() / m_columns, box.height() / m_rows);
    const auto winnersAt = [&](int row, int column) -> const std::vector<int>& {
        return m_verdicts[row * m_columns + column].winners;
    };
    std::map<std::vector<int>, Run> roomiest;
    for (int row = 0; row < m_rows; ++row) {
        for (int from = 0, to = 0; from < m_columns; from = to) {
            const std::vector<int>& winners = winnersAt(row, from);
            while (to < m_columns && winnersAt(row, to) == winners)
                ++to;
            const auto corner = [&](int column, int above) {
                return QPointF(box.left() + column * cell.width(), box.bottom() - above * cell.height()).toPoint();
            };
            const QRectF run(corner(from, row + 1), corner(to, row));
            painter.fillRect(run, withAlpha(colourOf(winners), 130));
            int reach = 0;
            while (row - reach > 0 && row + reach + 1 < m_rows &&
                   winnersAt(row - reach - 1, (from + to) / 2) == winners &&
                   winnersAt(row + reach + 1, (from + to) / 2) == winners)
                ++reach;
            const QRectF room = run.adjusted(0, -reach * cell.height(), 0, reach * cell.height());
            if (const double merit = room.width() * room.height();
                room.height() >= 11 && merit > roomiest[winners].merit)
                roomiest[winners] = {room, merit};
        }
    }
    painter.setPen(colours().text);
    for (const auto& [winners, run] : roomiest)
        if (painter.fontMetrics().horizontalAdvance(titleOf(winners)) + 2 < run.box.width())
            painter.drawText(run.box, Qt::AlignCenter | Qt::TextDontClip, titleOf(winners));
}

void ScoreChart::paintUtilities(QPainter& painter, double highest) const {
    const QRectF box = area();
    painter.setPen(colours().line);
    for (const double share : {0.0, 0.5, 1.0})
        painter.drawLine(
            QLineF(box.left(), box.top() + share * box.height(), box.right(), box.top() + share * box.height()));
    painter.setRenderHint(QPainter::Antialiasing);
    for (int choice = 0; choice < m_subject.choices.size(); ++choice) {
        QPolygonF line;
        for (int column = 0; column < m_columns; ++column)
            line << QPointF(box.left() + (column + 0.5) / m_columns * box.width(),
                            box.bottom() -
                                std::max(0.0, m_verdicts[column].utilities[choice]) / highest * box.height());
        painter.setPen(QPen(entityColour(choice), 1.8));
        painter.drawPolyline(line);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void ScoreChart::paintScales(QPainter& painter, double highest) const {
    const QRectF box = area();
    painter.setPen(colours().muted);
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const bool isQuarter = share == 0.25 || share == 0.75;
        if (isQuarter || !m_subject.x.isBool)
            painter.drawText(QRectF(box.left() + share * box.width() - 30, height() - scaleHeight, 60, scaleHeight),
                             Qt::AlignCenter, valueText(m_subject.x, share));
        if (isQuarter == (isMap() && m_subject.y.isBool))
            painter.drawText(QRectF(0, box.bottom() - share * box.height() - 7, box.left() - 5, 14),
                             Qt::AlignRight | Qt::AlignVCenter,
                             isMap() ? valueText(m_subject.y, share) : shortNumber(share * highest));
    }
}

void ScoreChart::paintLegend(QPainter& painter) const {
    std::vector<std::vector<int>> entries = m_outcomes;
    if (!isMap()) {
        entries.clear();
        for (int choice = 0; choice < m_subject.choices.size(); ++choice)
            entries.push_back({choice});
    }
    QRectF line(width() - legendWidth + 12, 3, legendWidth - 12, 15);
    painter.setPen(colours().text);
    for (const std::vector<int>& entry : entries) {
        if (line.bottom() + line.height() > height() && &entry != &entries.back())
            return painter.drawText(line, Qt::AlignVCenter, tr("and %1 more").arg(&entries.back() - &entry + 1));
        painter.fillRect(QRectF(line.left(), line.center().y() - 4, 8, 8), colourOf(entry));
        painter.drawText(line.adjusted(12, 0, 0, 0), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(titleOf(entry), Qt::ElideRight, legendWidth - 24));
        line.translate(0, line.height());
    }
}

void ScoreChart::paintPresent(QPainter& painter) const {
    const QRectF box = area();
    const std::optional<double>& x = m_subject.values[m_subject.x.input];
    const std::optional<double> y = isMap() ? m_subject.values[m_subject.y.input] : 0;
    if (!x || !y)
        return;
    const QPointF at(box.left() + m_subject.x.shareOf(*x) * box.width(),
                     box.bottom() - m_subject.y.shareOf(*y) * box.height());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours().text, 1.5));
    if (isMap())
        painter.drawEllipse(at, 5, 5);
    else
        painter.drawLine(QLineF(at.x(), box.top(), at.x(), box.bottom() + 3));
}

void ScoreChart::paintEvent(QPaintEvent*) {
    if (!m_subject.bench || area().isEmpty())
        return;
    sweepIfStale();
    double highest = 1;
    for (const preview::Verdict& verdict : m_verdicts)
        for (const double utility : verdict.utilities)
            highest = std::max(highest, utility);
    QPainter painter(this);
    painter.setFont(textFont(11));
    const QRectF box = area();
    painter.fillRect(box, colours().canvas);
    paintWinners(painter, isMap() ? box : QRectF(box.left(), box.bottom() + 4, box.width(), bandHeight));
    if (!isMap())
        paintUtilities(painter, highest);
    paintScales(painter, highest);
    paintLegend(painter);
    paintPresent(painter);
}

bool ScoreChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    QToolTip::showText(help.globalPos(), help.x() > area().right() ? QString() : plainToolTip(describe(help.pos())),
                       this);
    return true;
}

void ScoreChart::mousePressEvent(QMouseEvent* event) {
    if (event->position().x() <= area().right() + 4)
        mouseMoveEvent(event);
}

void ScoreChart::mouseMoveEvent(QMouseEvent* event) {
    if (!m_subject.bench || !event->buttons().testFlag(Qt::LeftButton))
        return;
    const QPointF shares = sharesAt(event->position());
    for (const auto& [axis, share] : {std::pair(m_subject.x, shares.x()), std::pair(m_subject.y, shares.y())})
        if (axis.input >= 0)
            emit entered(axis.input, axis.valueAt(std::round(share * 100) / 100));
}

} // namespace nerve::ui
