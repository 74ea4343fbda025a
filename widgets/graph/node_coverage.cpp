#include "widgets/graph/node_coverage.h"

#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(NodeCoverage)
};

QString duration(double nanoseconds) {
    return nanoseconds < 1e6 ? Text::tr("%1 µs").arg(nanoseconds / 1e3, 0, 'f', nanoseconds < 1e4 ? 1 : 0)
                             : Text::tr("%1 ms").arg(nanoseconds / 1e6, 0, 'f', nanoseconds < 1e7 ? 1 : 0);
}

} // namespace

void showCoverage(std::vector<NodeFace>& faces, const Graph& graph, const GraphGeometry& geometry,
                  const debug::Coverage& coverage) {
    std::vector<debug::NodeCounts> counts(faces.size());
    std::int64_t dearest = 1;
    for (std::size_t i = 0; i < faces.size(); ++i)
        if (const auto found = coverage.find({graph.name, geometry.boxes[i].id}); found != coverage.end())
            dearest = std::max(dearest, (counts[i] = found->second).nanoseconds);
    for (std::size_t i = 0; i < faces.size(); ++i) {
        NodeFace& face = faces[i];
        const debug::NodeCounts& own = counts[i];
        const bool vetoes = geometry.boxes[i].role() == Role::consideration;
        face.faded = false;
        if (own.ticks == 0 && own.runs == 0) {
            face.coverage = Text::tr("never ran");
            continue;
        }
        const auto time = static_cast<double>(own.nanoseconds);
        face.heat = time / static_cast<double>(dearest);
        face.coverage = Text::tr("%1× · %2 failed · %3").arg(own.runs).arg(own.failures).arg(duration(time));
        face.notes << (vetoes ? Text::tr("Appraised %1 times, with %2 vetoes.").arg(own.runs).arg(own.failures)
                              : Text::tr("Started %1 times and ticked %2: %3 successes, %4 failures, %5 aborts.")
                                    .arg(own.runs)
                                    .arg(own.ticks)
                                    .arg(own.successes)
                                    .arg(own.failures)
                                    .arg(own.aborts))
                   << Text::tr("With all below it, it took %1 under tracing, or %2 a tick. These count all agents.")
                          .arg(duration(time),
                               duration(time / static_cast<double>(std::max<std::int64_t>(1, own.ticks))));
    }
}

} // namespace nerve::ui
