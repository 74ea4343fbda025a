// The SVG icons of resources/icons, drawn in any colour and sharp at any density.
#pragma once

#include "widgets/theme/theme.h"

#include <QIcon>

class QPainter;

namespace nerve::ui {

// A name without a file gives the placeholder's icon.
void paintIcon(QPainter& painter, const QString& name, const QRectF& box, const QColor& colour);

// These follow the theme when it changes.
QIcon icon(const QString& name, QColor Colours::*colour = &Colours::text);
QIcon nodeIcon(const NodeDescriptor& descriptor);
QIcon entityIcon(int entity);

} // namespace nerve::ui
