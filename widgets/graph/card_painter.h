// Paints the cards of the canvas, in as much detail as the zoom lets one see.
#pragma once

#include "widgets/graph/node_face.h"

class QPainter;

namespace nerve::ui {

// Below the first a card is a patch of colour, and below the second it has only its title, in large letters.
inline constexpr double leastZoomForTitles = 0.17;
inline constexpr double leastZoomForDetail = 0.52;

QColor resultColour(debug::NodeResult result);
QString resultIcon(debug::NodeResult result);
// What stands for the card from afar.
QColor patchColour(const NodeFace& face);

void paintCard(QPainter& painter, const NodeBox& box, const NodeFace& face, bool isSelected, double zoom);
void paintInput(QPainter& painter, const InputBox& input, const QString& value, bool isFaded, double zoom);

} // namespace nerve::ui
