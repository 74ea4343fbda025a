// Nodes with one child.
#include "core/runtime/thought.h"
#include "core/runtime/tree/tree.h"

namespace nerve::runtime {

Result tickOnlyChild(Thought& thought, const Node& node) {
    return thought.finish(node, thought.tick(thought.child(node, 0)));
}

Result tickInverter(Thought& thought, const Node& node) {
    const Result result = tickOnlyChild(thought, node);
    return result == Result::success ? Result::failure : result == Result::failure ? Result::success : result;
}

} // namespace nerve::runtime
