// The 100-node tree in BehaviorTree.CPP, where that is installed, at its best: native conditions and tickExactlyOnce().
#ifdef NERVE_HAS_BTCPP

#include "tests/benchmarks/tree_world.h"

#include <behaviortree_cpp/bt_factory.h>

namespace nerve::bench {
namespace {

class Guard : public BT::ConditionNode {
public:
    Guard(const std::string& name, const BT::NodeConfig& config, const Variables* const* variables)
        : ConditionNode(name, config), m_variables(**variables), m_branch(std::stoi(name)) {}
    static BT::PortsList providedPorts() { return {}; }

private:
    BT::NodeStatus tick() override {
        return guardHolds(m_variables, m_branch) ? BT::NodeStatus::SUCCESS : BT::NodeStatus::FAILURE;
    }

    const Variables& m_variables;
    int m_branch;
};

class Step : public BT::StatefulActionNode {
public:
    Step(const std::string& name, const BT::NodeConfig& config, std::uint64_t* checksum)
        : StatefulActionNode(name, config), m_checksum(*checksum), m_id(std::stoi(name)) {}
    static BT::PortsList providedPorts() { return {}; }

private:
    BT::NodeStatus onStart() override {
        m_calls = 0;
        return onRunning();
    }
    BT::NodeStatus onRunning() override {
        m_checksum += m_id;
        return m_id != lastAction && ++m_calls == 3 ? BT::NodeStatus::SUCCESS : BT::NodeStatus::RUNNING;
    }
    void onHalted() override { m_checksum += haltWorth; }

    std::uint64_t& m_checksum;
    int m_id;
    int m_calls = 0;
};

std::string treeXml() {
    const auto leaf = [](const std::string& tag, int number) {
        return "<" + tag + " name=\"" + std::to_string(number) + "\"/>";
    };
    std::string xml = R"(<root BTCPP_format="4"><BehaviorTree ID="Main"><ReactiveFallback>)";
    for (int branch = 0; branch < branchCount; ++branch) {
        xml += "<ReactiveSequence>" + leaf("Guard", branch) + "<Sequence>";
        for (int step = 1; step <= 4; ++step)
            xml += leaf("Step", 4 * branch + step);
        xml += "</Sequence></ReactiveSequence>";
    }
    return xml + leaf("Step", lastAction) + "</ReactiveFallback></BehaviorTree></root>";
}

class BtcppTrees {
public:
    explicit BtcppTrees(std::size_t count) : m_variables(count, atRest) {
        m_factory.registerNodeType<Guard>("Guard", static_cast<const Variables* const*>(&m_next));
        m_factory.registerNodeType<Step>("Step", &checksum);
        m_factory.registerBehaviorTreeFromText(treeXml());
        for (const Variables& variables : m_variables) {
            m_next = &variables;
            m_trees.push_back(m_factory.createTree("Main"));
        }
    }

    void set(std::uint32_t agent, int variable, double value) { m_variables[agent][variable] = value; }

    void tickAll(std::uint32_t /*time*/) {
        for (BT::Tree& tree : m_trees)
            tree.tickExactlyOnce();
    }

    std::uint64_t checksum = 0;

private:
    std::vector<Variables> m_variables;
    const Variables* m_next = nullptr; // of the tree that is being created
    BT::BehaviorTreeFactory m_factory;
    std::vector<BT::Tree> m_trees;
};

BENCHMARK(runTrees<BtcppTrees>)->Name("tree/btcpp")->Arg(1)->Arg(1000);

} // namespace
} // namespace nerve::bench

#endif
