// Paints one tick of a run from above.
#pragma once

#include "widgets/arena/arena_geometry.h"

class QPainter;

namespace nerve::ui {

class Workspace;

// Of an agent's marker, in pixels.
double markerRadius(const Camera& camera);

void paintArena(QPainter& painter, const Camera& camera, Workspace& workspace);

} // namespace nerve::ui
