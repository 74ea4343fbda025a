#include "widgets/graph/node_item.h"

#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>
#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace nerve::ui {
namespace {

// Below this zoom no text can be read, so none is drawn.
constexpr double leastDetail = 0.35;

QString resultIcon(debug::NodeResult result) {
    switch (result) {
    case debug::NodeResult::success:
        return "success";
    case debug::NodeResult::failure:
        return "failure";
    case debug::NodeResult::running:
        return "play";
    case debug::NodeResult::skipped:
        return "skipped";
    case debug::NodeResult::aborted:
        return "aborted";
    }
    return {};
}

// Gives the width that the text took.
double write(QPainter& painter, const QRectF& box, const QString& text, const QFont& font, const QColor& colour,
             Qt::Alignment alignment = Qt::AlignLeft) {
    const QFontMetricsF metrics(font);
    const QString shown = metrics.elidedText(text, Qt::ElideRight, box.width());
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine, shown);
    return metrics.horizontalAdvance(shown);
}

// Breaks at spaces, or else after a dot or an underscore, and cuts the last line short.
void writeWrapped(QPainter& painter, QRectF line, QString text, int extraLines, const QFont& font,
                  const QColor& colour) {
    const QFontMetricsF metrics(font);
    for (; extraLines > 0 && metrics.horizontalAdvance(text) > line.width(); --extraLines) {
        const qsizetype fitting = metrics.elidedText(text, Qt::ElideRight, line.width()).size();
        const qsizetype space = text.lastIndexOf(' ', fitting);
        const qsizetype joint = std::max(text.left(fitting).lastIndexOf('.'), text.left(fitting).lastIndexOf('_'));
        const qsizetype end = space > 0 ? space : joint > 0 ? joint + 1 : fitting - 1;
        write(painter, line.adjusted(0, 0, 4, 0), text.left(end), font, colour);
        text = text.mid(end).trimmed();
        line.translate(0, detailLineHeight);
    }
    write(painter, line, text, font, colour);
}

void fillRounded(QPainter& painter, const QRectF& box, double radius, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(box, radius, radius);
}

} // namespace

QColor resultColour(debug::NodeResult result) {
    switch (result) {
    case debug::NodeResult::success:
        return colours().success;
    case debug::NodeResult::failure:
        return colours().failure;
    case debug::NodeResult::running:
        return colours().running;
    case debug::NodeResult::skipped:
    case debug::NodeResult::aborted:
        return colours().muted;
    }
    return {};
}

void NodeItem::present(const QRectF& rect, NodeFace face, bool selected) {
    setPos(rect.topLeft());
    if (rect.size() == m_size && face == m_face && selected == m_selected)
        return;
    prepareGeometryChange();
    m_size = rect.size();
    m_face = std::move(face);
    m_selected = selected;
    setToolTip(plainToolTip(m_face.toolTip));
    update();
}

QRectF NodeItem::boundingRect() const {
    return QRectF({}, m_size).adjusted(-10, -17, 10, 6);
}

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) {
    const Colours& c = colours();
    const QRectF body({}, m_size);
    const QColor category = m_face.descriptor ? categoryColour(m_face.descriptor->category) : c.muted;
    if (m_selected || m_face.isTarget) {
        painter->setPen(QPen(c.accent, 2, m_selected ? Qt::SolidLine : Qt::DotLine));
        painter->setBrush(withAlpha(c.accent, 50));
        painter->drawRoundedRect(body.adjusted(-3.5, -3.5, 3.5, 3.5), 10, 10);
    }
    QPen border = m_face.result ? QPen(resultColour(*m_face.result), 1.6) : QPen(m_face.faded ? c.line : c.wall, 1);
    if (m_face.isLoose || !m_face.descriptor)
        border = QPen(c.muted, 1, Qt::DashLine);
    painter->setPen(border);
    painter->setBrush(c.card);
    painter->drawRoundedRect(body, 7, 7);
    if (m_face.descriptor && m_face.descriptor->role == Role::state && m_face.result == debug::NodeResult::running)
        fillRounded(*painter, body, 7, withAlpha(c.running, 45));
    if (m_face.isLockedAway) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(QBrush(withAlpha(c.wire, 70), Qt::BDiagPattern));
        painter->drawRoundedRect(body, 7, 7);
    }
    if (QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter->worldTransform()) < leastDetail)
        return fillRounded(*painter, body.adjusted(8, 10, -8, -10), 4, withAlpha(category, m_face.faded ? 70 : 220));

    painter->setOpacity(m_selected || m_face.isTarget ? 1 : m_face.isLockedAway ? 0.35 : m_face.faded ? 0.6 : 1);
    paintHeading(*painter, category);
    paintScores(*painter);
    painter->setOpacity(1);
    paintStatus(*painter);
    paintBadges(*painter);
}

void NodeItem::paintHeading(QPainter& painter, const QColor& category) const {
    const Colours& c = colours();
    const QRectF chip(11, 11, 22, 22);
    fillRounded(painter, chip, 5, category);
    paintIcon(painter,
              m_face.lock == Lock::open ? "unlock"
              : m_face.descriptor       ? toQt(m_face.descriptor->icon)
                                        : "unknown",
              chip.adjusted(3, 3, -3, -3), c.onAccent);

    QRectF upper(40, 5, m_size.width() - 46, 18);
    const QRectF lower(40, 23, m_size.width() - 46, 15);
    if (m_face.result) {
        paintIcon(painter, resultIcon(*m_face.result), QRectF(upper.right() - 12, 8, 12, 12),
                  resultColour(*m_face.result));
        upper.adjust(0, 0, -15, 0);
    }
    if (!m_face.figure.isEmpty()) {
        const QFont font = textFont(11, QFont::DemiBold);
        upper.adjust(0, 0, -4 - write(painter, upper, m_face.figure, font, category, Qt::AlignRight), 0);
    }
    write(painter, upper, m_face.title, textFont(12, QFont::DemiBold), c.text);
    writeWrapped(painter, lower, m_face.detail, m_face.extraLines, textFont(11), c.muted);
    if (m_face.guard.isEmpty())
        return;
    const double top = nodeHeight + m_face.extraLines * detailLineHeight;
    const QColor condition = categoryColour(Category::condition);
    paintIcon(painter, "precondition", QRectF(11, top - 3, 13, 13), condition);
    write(painter, {28, top - 4, m_size.width() - 34, 15}, m_face.guard, textFont(11), condition);
}

void NodeItem::paintStatus(QPainter& painter) const {
    if (m_face.status.isEmpty())
        return;
    const Colours& c = colours();
    const QColor colour = m_face.lock == Lock::closed                    ? c.failure
                          : m_face.lock == Lock::open || m_face.hasFired ? c.success
                                                                         : c.muted;
    const double top = m_size.height() - guardHeight;
    paintIcon(painter, m_face.lock == Lock::open ? "unlock" : toQt(m_face.descriptor->icon),
              QRectF(11, top - 3, 13, 13), colour);
    write(painter, {28, top - 4, m_size.width() - 34, 15}, m_face.status, textFont(11, QFont::Medium), colour);
}

void NodeItem::paintScores(QPainter& painter) const {
    const Colours& c = colours();
    const QColor utility = categoryColour(Category::utility);
    const double top = nodeHeight + m_face.extraLines * detailLineHeight + (m_face.guard.isEmpty() ? 0 : guardHeight);
    const double nameWidth = 56 + 0.7 * (m_size.width() - nodeWidth);
    // A card with lines to spare spreads its bars out.
    const double pitch =
        std::min(1.5 * scoreRowHeight,
                 (m_size.height() - top - 4) / static_cast<double>(std::max<std::size_t>(1, m_face.scores.size())));
    double y = top - 2 + (pitch - scoreRowHeight) / 2;
    for (const ScoreBar& score : m_face.scores) {
        const QFont font = textFont(11, score.chosen ? QFont::DemiBold : QFont::Normal);
        write(painter, {11, y, nameWidth, scoreRowHeight}, score.name, font, c.text);
        write(painter, {m_size.width() - 39, y, 31, scoreRowHeight}, score.value, font, score.chosen ? c.text : c.muted,
              Qt::AlignRight);
        QRectF bar(nameWidth + 13, y + 6, m_size.width() - nameWidth - 54, 8);
        fillRounded(painter, bar, 3, withAlpha(c.wire, 70));
        bar.setWidth(bar.width() * score.share);
        if (score.share > 0)
            fillRounded(painter, bar, 3, withAlpha(utility, score.chosen ? 255 : 140));
        y += pitch;
    }
}

void NodeItem::paintBadges(QPainter& painter) const {
    const Colours& c = colours();
    const QColor rim = m_face.result ? resultColour(*m_face.result) : c.wire;
    painter.setPen(QPen(rim, 1.2));
    painter.setBrush(c.canvas);
    if (m_face.descriptor && !m_face.descriptor->ports.empty())
        painter.drawEllipse(QPointF(m_size.width(), nodeHeight / 2), 4, 4);
    if (m_face.order > 0) {
        // The port shows the child's number, which alone decides the order.
        const double width = m_face.order < 10 ? 15 : 19;
        const QRectF port(-width / 2, nodeHeight / 2 - 7.5, width, 15);
        painter.drawRoundedRect(port, 7.5, 7.5);
        write(painter, port.adjusted(-4, 0, 4, 0), QString::number(m_face.order), textFont(10, QFont::DemiBold),
              m_face.faded ? c.muted : c.text, Qt::AlignHCenter);
    } else if (m_face.isRoot) {
        write(painter, {6, -17, 80, 13}, QCoreApplication::translate("NodeItem", "root"), textFont(10), c.muted);
    } else {
        painter.drawEllipse(QPointF(0, nodeHeight / 2), 4, 4);
    }
    if (m_face.problem) {
        const bool isError = *m_face.problem == Severity::error;
        const QRectF badge(m_size.width() - 9, -8, 16, 16);
        fillRounded(painter, badge, isError ? 8 : 3, isError ? c.failure : c.running);
        write(painter, badge, "!", textFont(12, QFont::Bold), c.onAccent, Qt::AlignHCenter);
    }
}

} // namespace nerve::ui
