// Names what the arena shows, as far as there is room.
#pragma once

#include <QColor>
#include <QRectF>

#include <vector>

class QPainter;

namespace nerve::ui {

struct ArenaLabel {
    // Earlier ones choose their place first. In a crowd the later ones are left to their tool tips.
    enum class Rank { selected, involved, agent, thing };

    QRectF marker;
    QString text;
    Rank rank = Rank::agent;
    QColor colour;
    int entity = -1; // its dot ties it to the plots and tables
};

// They keep clear of all `markers`, and in a crowd those nearest to `focus` are named.
void paintLabels(QPainter& painter, std::vector<ArenaLabel> labels, std::vector<QRectF> markers, const QRectF& view,
                 QPointF focus);

} // namespace nerve::ui
