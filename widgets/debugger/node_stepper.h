// Steps through the nodes of the selected agent's tick, and on into the ticks before and after.
#pragma once

#include "core/debug/node_steps.h"

#include <QObject>

namespace nerve::ui {

class Workspace;

class NodeStepper : public QObject {
    Q_OBJECT
public:
    static NodeStepper& of(Workspace& workspace);

    // Null while the whole tick shows.
    const debug::NodeStep* current() const;
    int index() const { return m_step; }
    // From a whole tick it goes to that tick's first step, or backward to its last.
    void step(debug::Stride stride, bool forward);

signals:
    void changed();

private:
    // Where to stand once the frame of another tick has come.
    struct Landing {
        int tick = 0;
        bool atEnd = false;
        std::string graph; // or else at this node
        std::string node;
        std::optional<debug::NodeResult> result;
    };

    explicit NodeStepper(Workspace& workspace);
    void follow();
    void standAt(int step);

    Workspace& m_workspace;
    int m_step = -1;
    int m_tick = -1;
    std::string m_agent;
    std::optional<Landing> m_landing;
};

} // namespace nerve::ui
