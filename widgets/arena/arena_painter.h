// Paints a scene from above.
#pragma once

#include "widgets/arena/arena_geometry.h"
#include "widgets/arena/arena_marks.h"

namespace nerve::ui {

Mark markOf(const debug::ConeView& cone);
Mark markOf(const debug::HazardView& hazard);
// None for an event that shows only by its effect.
std::optional<Mark> markOf(const sim::Event& event);

// In tiles.
QRectF areaOf(const debug::HazardView& hazard);

void paintArena(QPainter& painter, const Camera& camera, const debug::RunInfo& map, const ArenaScene& scene);

} // namespace nerve::ui
