#include "widgets/graph/card_painter.h"

#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(CardPainter)
};

// Making a font takes longer than drawing a word in it.
const QFont& cardFont(int pixels, QFont::Weight weight = QFont::Normal) {
    static std::map<std::pair<int, int>, QFont> fonts;
    const auto [entry, isNew] = fonts.try_emplace({pixels, weight});
    if (isNew)
        entry->second = textFont(pixels, weight);
    return entry->second;
}

const QFont& distantFont(double zoom) {
    return cardFont(std::clamp(static_cast<int>(std::lround(8 / zoom)), 17, 22), QFont::Medium);
}

QColor kindColour(const NodeFace& face) {
    return face.descriptor && !face.isOff ? categoryColour(face.descriptor->category) : colours().muted;
}

// Gives the width that the text took.
double write(QPainter& painter, const QRectF& box, QString text, const QFont& font, const QColor& colour,
             Qt::Alignment alignment = Qt::AlignLeft) {
    const QFontMetricsF metrics(font);
    text.replace('\n', ' ');
    double width = metrics.horizontalAdvance(text);
    if (width > box.width()) {
        text = metrics.elidedText(text, Qt::ElideRight, box.width());
        width = box.width();
    }
    const double spare = (box.width() - width) * (alignment == Qt::AlignLeft    ? 0
                                                  : alignment == Qt::AlignRight ? 1
                                                                                : 0.5);
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(QPointF(box.left() + spare, box.center().y() + (metrics.ascent() - metrics.descent()) / 2), text);
    return width;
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

// In the card's own coordinates.
class CardPainter {
public:
    CardPainter(QPainter& painter, const NodeBox& box, const NodeFace& face)
        : m_painter(painter), m_box(box), m_face(face), m_body({}, box.rect.size()), m_kind(kindColour(face)),
          m_belowDetail(nodeHeight + box.extraLines * detailLineHeight) {}

    void paint(bool isSelected, double zoom) {
        paintBody(isSelected, std::max(1.0, 0.6 / zoom));
        m_painter.setOpacity(m_face.isOff                    ? 0.45
                             : isSelected || m_face.isTarget ? 1
                             : m_face.isLockedAway           ? 0.35
                             : m_face.faded                  ? 0.6
                                                             : 1);
        if (zoom < leastZoomForDetail) {
            paintFromAfar(zoom);
        } else {
            paintHeading();
            paintScores();
        }
        m_painter.setOpacity(1);
        if (zoom >= leastZoomForDetail) {
            paintStatus();
            paintPorts();
        }
        paintBadges();
        paintDebugging(zoom);
    }

private:
    QPointF port(Side side) const { return m_box.port(side) - m_box.rect.topLeft(); }

    void paintBody(bool isSelected, double boldness) {
        const Colours& c = colours();
        if (isSelected || m_face.isTarget) {
            m_painter.setPen(QPen(c.accent, 2 * boldness, isSelected ? Qt::SolidLine : Qt::DotLine));
            m_painter.setBrush(withAlpha(c.accent, 50));
            m_painter.drawRoundedRect(m_body.adjusted(-3.5, -3.5, 3.5, 3.5), 10, 10);
        }
        QPen border = m_face.result     ? QPen(resultColour(*m_face.result), 1.6 * boldness)
                      : m_face.isChosen ? QPen(m_kind, 1.6 * boldness)
                                        : QPen(m_face.faded ? c.line : c.wall, boldness);
        if (m_face.isLoose || !m_face.descriptor || m_face.isOff)
            border = QPen(m_face.isOff ? c.wire : c.muted, boldness, m_face.isOff ? Qt::DotLine : Qt::DashLine);
        m_painter.setPen(border);
        m_painter.setBrush(m_face.isOff ? c.canvas : c.card);
        if (m_box.hidden > 0)
            m_painter.drawRoundedRect(m_body.translated(4, 4), 7, 7);
        m_painter.drawRoundedRect(m_body, 7, 7);
        if (m_box.role() == Role::state && m_face.result == debug::NodeResult::running)
            fillRounded(m_painter, m_body, 7, withAlpha(c.running, 45));
        if (m_face.isLockedAway) {
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(QBrush(withAlpha(c.wire, 70), Qt::BDiagPattern));
            m_painter.drawRoundedRect(m_body, 7, 7);
        }
    }

    void paintFromAfar(double zoom) {
        m_painter.fillRect(QRectF(4, 6, 6, m_body.height() - 12), m_kind);
        QRectF line(15, 0, m_body.width() - 18, nodeHeight);
        const QFont& font = distantFont(zoom);
        if (m_face.result) {
            paintIcon(m_painter, resultIcon(*m_face.result), QRectF(line.right() - 18, 13, 18, 18),
                      resultColour(*m_face.result));
            line.adjust(0, 0, -18, 0);
        }
        if (!m_face.figure.isEmpty() && m_box.role() != Role::behaviour)
            line.adjust(0, 0, -4 - write(m_painter, line, m_face.figure, font, m_kind, Qt::AlignRight), 0);
        write(m_painter, line, m_face.title, font, colours().text);
        paintScores(false);
    }

    void paintCurve() {
        const QRectF plot(9, 8, 24 + curveRoom, 28);
        fillRounded(m_painter, plot, 4, withAlpha(m_kind, 40));
        const QRectF inside = plot.adjusted(4, 4, -4, -4);
        const QTransform ontoPlot(inside.width(), 0, 0, -inside.height(), inside.left(), inside.bottom());
        m_painter.setPen(QPen(m_kind, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        m_painter.drawPolyline(ontoPlot.map(m_box.text.curve));
    }

    void paintHeading() {
        const Colours& c = colours();
        const bool hasCurve = !m_box.text.curve.isEmpty();
        if (hasCurve) {
            paintCurve();
        } else {
            const QRectF chip(11, 11, 22, 22);
            fillRounded(m_painter, chip, 5, m_kind);
            paintIcon(m_painter,
                      m_face.lock == Lock::open ? "unlock"
                      : m_face.descriptor       ? toQt(m_face.descriptor->icon)
                                                : "unknown",
                      chip.adjusted(3, 3, -3, -3), c.onAccent);
        }
        const double left = 40 + (hasCurve ? curveRoom : 0);
        const double right = m_body.width() - (m_box.inSide == Side::right ? 11 : 6);
        QRectF upper(left, 5, right - left, 18);
        const QRectF lower(left, 23, right - left, 15);
        if (m_face.result) {
            paintIcon(m_painter, resultIcon(*m_face.result), QRectF(upper.right() - 12, 8, 12, 12),
                      resultColour(*m_face.result));
            upper.adjust(0, 0, -15, 0);
        }
        if (!m_face.figure.isEmpty()) {
            const QFont& font = cardFont(11, QFont::DemiBold);
            upper.adjust(0, 0, -4 - write(m_painter, upper, m_face.figure, font, m_kind, Qt::AlignRight), 0);
        }
        const double titleWidth = write(m_painter, upper, m_face.title, cardFont(12, QFont::DemiBold), c.text);
        if (m_face.isOff)
            m_painter.drawLine(QLineF(left, 14.5, left + titleWidth, 14.5));
        writeWrapped(m_painter, lower, m_face.detail, m_box.extraLines, cardFont(11), c.muted);
        if (m_face.guard.isEmpty())
            return;
        const QColor condition = categoryColour(Category::condition);
        paintIcon(m_painter, "precondition", QRectF(11, m_belowDetail - 3, 13, 13), condition);
        write(m_painter, {28, m_belowDetail - 4, m_body.width() - 34, 15}, m_face.guard, cardFont(11), condition);
    }

    void paintStatus() {
        if (m_face.status.isEmpty())
            return;
        const Colours& c = colours();
        const QColor colour = m_face.lock == Lock::closed                    ? c.failure
                              : m_face.lock == Lock::open || m_face.hasFired ? c.success
                                                                             : c.muted;
        const double top = m_body.height() - guardHeight;
        paintIcon(m_painter, m_face.lock == Lock::open ? "unlock" : toQt(m_face.descriptor->icon),
                  QRectF(11, top - 3, 13, 13), colour);
        write(m_painter, {28, top - 4, m_body.width() - 34, 15}, m_face.status, cardFont(11, QFont::Medium), colour);
    }

    void paintScores(bool withWords = true) {
        const Colours& c = colours();
        const double top = m_belowDetail + (m_face.guard.isEmpty() ? 0 : guardHeight);
        const double nameWidth = 56 + 0.7 * (m_body.width() - nodeWidth);
        // A card with lines to spare spreads its bars out.
        const double pitch =
            std::min(1.5 * scoreRowHeight,
                     (m_body.height() - top - 4) / std::max(1.0, static_cast<double>(m_face.scores.size())));
        double y = top - 2 + (pitch - scoreRowHeight) / 2;
        for (const ScoreBar& score : m_face.scores) {
            QRectF bar(16, y + 6, m_body.width() - 26, 8);
            if (withWords) {
                const QFont& font = cardFont(11, score.chosen ? QFont::DemiBold : QFont::Normal);
                write(m_painter, {11, y, nameWidth, scoreRowHeight}, score.name, font, c.text);
                write(m_painter, {m_body.width() - 39, y, 31, scoreRowHeight}, score.value, font,
                      score.chosen ? c.text : c.muted, Qt::AlignRight);
                bar = QRectF(nameWidth + 13, y + 6, m_body.width() - nameWidth - 54, 8);
            }
            fillRounded(m_painter, bar, 3, withAlpha(c.wire, 70));
            bar.setWidth(bar.width() * score.share);
            if (score.share > 0)
                fillRounded(m_painter, bar, 3, withAlpha(categoryColour(Category::utility), score.chosen ? 255 : 140));
            y += pitch;
        }
    }

    void paintPill(QPointF centre, const QString& text, const QColor& rim, const QColor& fill, const QColor& ink) {
        const double width = std::max(15.0, 7 + 6.2 * static_cast<double>(text.size()));
        const QRectF pill(centre.x() - width / 2, centre.y() - 7.5, width, 15);
        m_painter.setPen(QPen(rim, 1.2));
        m_painter.setBrush(fill);
        m_painter.drawRoundedRect(pill, 7.5, 7.5);
        write(m_painter, pill.adjusted(-4, 0, 4, 0), text, cardFont(10, QFont::DemiBold), ink, Qt::AlignHCenter);
    }

    void paintPorts() {
        const Colours& c = colours();
        const QColor rim = m_face.result ? resultColour(*m_face.result) : c.wire;
        m_painter.setPen(QPen(rim, 1.2));
        m_painter.setBrush(c.canvas);
        if (m_box.takesChildren())
            m_painter.drawEllipse(port(m_box.outSide), 4, 4);
        if (m_box.part == FlowPart::choice)
            m_painter.drawEllipse(port(opposite(m_box.outSide)), 4, 4);
        // The port shows the child's number, which alone decides the order.
        if (m_face.order > 0)
            paintPill(port(m_box.inSide), QString::number(m_face.order), rim, c.canvas,
                      m_face.faded || m_face.isOff ? c.muted : c.text);
        else if (m_face.isRoot)
            write(m_painter, {6, -17, 80, 13}, Text::tr("root"), cardFont(10), c.muted);
        else
            m_painter.drawEllipse(port(m_box.inSide), 4, 4);
    }

    void paintBadges() {
        const Colours& c = colours();
        if (m_box.hidden > 0)
            paintPill(port(m_box.outSide) + outwards(m_box.outSide) * 8, QStringLiteral("+%1").arg(m_box.hidden),
                      c.accent, c.accent, c.onAccent);
        if (m_face.isSwitch)
            paintPill({m_body.width() - 30, 0}, Text::tr("off"), c.muted, c.muted, c.canvas);
        if (m_face.problem) {
            const bool isError = *m_face.problem == Severity::error;
            const QRectF badge(m_body.width() - 9, -8, 16, 16);
            fillRounded(m_painter, badge, isError ? 8 : 3, isError ? c.failure : c.running);
            write(m_painter, badge, "!", cardFont(12, QFont::Bold), c.onAccent, Qt::AlignHCenter);
        }
    }

    void paintDebugging(double zoom) {
        const Colours& c = colours();
        const double boldness = std::max(1.0, 0.6 / zoom);
        if (!m_face.coverage.isEmpty()) {
            const QColor colour = m_face.heat ? c.fire : c.failure;
            fillRounded(m_painter, m_body, 7,
                        m_face.heat ? withAlpha(colour, static_cast<int>(80 * *m_face.heat))
                                    : withAlpha(c.canvas, 120));
            const QFont& font = cardFont(zoom < leastZoomForDetail ? 14 : 10, QFont::DemiBold);
            const QFontMetricsF metrics(font);
            const double width = std::min(metrics.horizontalAdvance(m_face.coverage) + 10, m_body.width() + 20);
            const QRectF tag(m_body.center().x() - width / 2, m_body.bottom() - 5, width, metrics.height() + 1);
            fillRounded(m_painter, tag, 5, m_face.heat ? c.wall : c.alarm);
            write(m_painter, tag, m_face.coverage, font, m_face.heat ? c.text : c.failure, Qt::AlignHCenter);
        }
        if (m_face.isCursor) {
            m_painter.setPen(QPen(c.text, 2.5 * boldness));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRoundedRect(m_body.adjusted(-4, -4, 4, 4), 10, 10);
        }
        if (m_face.breakpoint) {
            m_painter.setPen(QPen(c.failure, 1.6 * boldness));
            m_painter.setBrush(*m_face.breakpoint ? c.failure : c.canvas);
            m_painter.drawEllipse(QPointF(1, 1), 5 * std::min(boldness, 2.0), 5 * std::min(boldness, 2.0));
        }
    }

    QPainter& m_painter;
    const NodeBox& m_box;
    const NodeFace& m_face;
    QRectF m_body;
    QColor m_kind;
    double m_belowDetail;
};

} // namespace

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

QColor patchColour(const NodeFace& face) {
    if (face.problem == Severity::error)
        return colours().failure;
    if (face.result)
        return resultColour(*face.result);
    return face.faded || face.isOff ? colours().wall : kindColour(face);
}

void paintCard(QPainter& painter, const NodeBox& box, const NodeFace& face, bool isSelected, double zoom) {
    const QTransform outside = painter.transform();
    painter.translate(box.rect.topLeft());
    CardPainter(painter, box, face).paint(isSelected, zoom);
    painter.setTransform(outside);
}

void paintInput(QPainter& painter, const InputBox& input, const QString& value, bool isFaded, double zoom) {
    const QColor colour = categoryColour(Category::condition);
    painter.setPen(QPen(withAlpha(colour, isFaded ? 70 : 150), 1));
    painter.setBrush(colours().card);
    painter.drawRoundedRect(input.rect, inputHeight / 2, inputHeight / 2);
    QRectF line = input.rect.adjusted(11, 0, -10, 0);
    const bool isNear = zoom >= leastZoomForDetail;
    if (!value.isEmpty() && isNear) {
        const QRectF end = line.adjusted(line.width() / 2, 0, 0, 0);
        line.adjust(0, 0, -6 - write(painter, end, value, cardFont(11, QFont::DemiBold), colour, Qt::AlignRight), 0);
    }
    write(painter, line, input.text, cardFont(isNear ? 11 : 16), isFaded ? colours().muted : colours().text);
}

} // namespace nerve::ui
