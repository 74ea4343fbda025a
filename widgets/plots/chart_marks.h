// Paints what lies behind a chart's lines: bands, and the marks of a director's effects.
#pragma once

#include "widgets/plots/chart_data.h"

#include <QRectF>

#include <functional>

class QPainter;

namespace nerve::ui {

// The pixel column of a tick.
using TimeScale = std::function<double(double tick)>;

// With `named`, an enumeration's shade says its member wherever that fits.
void paintBand(QPainter& painter, const Band& band, const QRectF& area, const TimeScale& scale, bool named);
// Spawns are bars that rise with their number. The other effects each have a row above the time axis.
void paintEffects(QPainter& painter, const std::vector<EffectMarks>& marks, const QRectF& area, const TimeScale& scale);
// The pixels that those rows take.
double effectRowsHeight(const std::vector<EffectMarks>& marks);

QString effectName(sim::EventKind kind);
void paintBandKey(QPainter& painter, const Band& band, const QRect& box);
void paintEffectKey(QPainter& painter, sim::EventKind kind, const QRect& box);

} // namespace nerve::ui
