// Says what the arena's marks mean. It keeps every mark that has shown, so that it holds still while a run plays.
#pragma once

#include "widgets/arena/arena_marks.h"

#include <set>

namespace nerve::ui {

class ArenaLegend {
    Q_DECLARE_TR_FUNCTIONS(ArenaLegend)
public:
    void add(const ArenaScene& scene, const debug::RunInfo& map);

    // Teams first.
    QStringList captions() const;
    int heightFor(int width) const;
    void paint(QPainter& painter, const QRect& box) const;

private:
    static QString caption(Mark mark);
    // Of each caption with its sign, from the legend's top left.
    std::vector<QRect> layOut(int width) const;

    std::map<int, QString> m_teams;
    std::set<Mark> m_marks;
};

} // namespace nerve::ui
