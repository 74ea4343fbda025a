#include "core/lab/patched_nodes.h"

#include "core/lab/renames.h"
#include "core/runtime/save/identity.h"
#include "core/runtime/tree/guard.h"

namespace nerve::lab {
namespace {

using namespace runtime::save;
using runtime::Memory;
using runtime::nowhere;
using runtime::Running;

// The nodes of one brain, each with its like in another.
class Side {
public:
    Side(BrainOfProgram own, const NodeFinder& other) : schema(own.schema), brain(own.brain) {
        std::vector<std::uint32_t> uses;
        for (std::uint32_t use = 0; use < brain.uses.size(); ++use) {
            const std::vector<std::string> path = pathOf(brain, use);
            uses.push_back(other.use(path, brain.uses[use].graph));
            m_paths.push_back(join(path, "/"));
        }
        for (const runtime::NodeSource& source : brain.sources)
            like.push_back(other.node(uses[source.use], source.id));
    }

    std::string nameOf(std::uint32_t node) const {
        return m_paths[brain.sources[node].use] + "/" + brain.sources[node].id;
    }
    NodeIdentity identity(std::uint32_t node) const { return identityOf(schema, brain, node); }
    // Past its guard; `nowhere` for a root.
    std::uint32_t parentOf(std::uint32_t node) const {
        const std::uint32_t top = withGuard(brain, node);
        return brain.nodes[top].parent == top ? nowhere : brain.nodes[top].parent;
    }
    std::string sortOf(std::uint32_t node) const {
        const NodeIdentity its = identity(node);
        return std::string(its.type) + " " + std::string(its.action) + " " + std::string(*its.parent);
    }

    const runtime::Schema& schema;
    const runtime::Brain& brain;
    std::vector<std::uint32_t> like;

private:
    std::vector<std::string> m_paths;
};

class NodeComparer {
public:
    NodeComparer(BrainOfProgram before, BrainOfProgram after)
        : m_finder(after.brain), m_old(before, m_finder), m_new(after, NodeFinder(before.brain)),
          m_hasTurns(std::any_of(before.schema.actionTraits.begin(), before.schema.actionTraits.end(),
                                 [](const runtime::ActionTraits& traits) { return traits.endsTurn; })) {}

    std::vector<PatchEffect> run() {
        for (std::uint32_t i = 0; i < m_new.like.size(); ++i)
            if (isSaved(m_new.brain, i) && m_new.like[i] == nowhere)
                m_renames.noteNew(m_new.sortOf(i), m_new.nameOf(i));
        for (std::uint32_t i = 0; i < m_old.like.size(); ++i)
            if (isSaved(m_old.brain, i) && m_old.like[i] == nowhere)
                m_renames.noteGone(m_old.sortOf(i));
        // Parents come first. Nothing is said of what is below a node that never runs, or that always restarts.
        std::vector<bool> silent(m_old.like.size());
        for (std::uint32_t i = 0; i < m_old.like.size(); ++i) {
            if (!isSaved(m_old.brain, i))
                continue;
            const std::string change = m_old.like[i] == nowhere
                                           ? reason::nodeGone
                                           : changeBetween(m_old.identity(i), m_new.identity(m_old.like[i]));
            if (std::string why = lossOfMemory(i, change); !why.empty())
                m_effects.push_back({Carry::dropped, "memory", m_old.nameOf(i), std::move(why), guess(i)});
            const std::uint32_t parent = m_old.parentOf(i);
            const bool parentIsSilent = parent != nowhere && silent[parent];
            if (mayRun(i) && !parentIsSilent)
                compareBranch(i, parent, change);
            // An interrupted job does not need its queue node to run.
            if (isJob(i) && !change.empty())
                restart(i, change, guess(i));
            silent[i] = (parentIsSilent && !isJob(i)) || !mayRun(i) || !change.empty();
        }
        return std::move(m_effects);
    }

private:
    bool isJob(std::uint32_t node) const { return m_old.brain.nodes[node].role == Role::job; }

    // A leaf without memory is over at once, though its parent may wait at it for the next turn.
    bool mayRun(std::uint32_t node) const {
        const runtime::NodeSource& source = m_old.brain.sources[node];
        return canRun(m_old.brain, node) &&
               (m_hasTurns || m_old.brain.nodes[node].childCount > 0 || !source.memory.empty() ||
                !source.kept.empty() || source.running != Running::plain);
    }

    std::string guess(std::uint32_t node) const {
        return m_old.like[node] == nowhere ? m_renames.guess(m_old.sortOf(node), m_old.nameOf(node)) : "";
    }

    void restart(std::uint32_t node, std::string why, std::string renamedTo) {
        m_effects.push_back({Carry::restarted, "branch", m_old.nameOf(node), std::move(why), std::move(renamedTo)});
    }

    void compareBranch(std::uint32_t node, std::uint32_t parent, const std::string& change) {
        const Running form = parent == nowhere ? Running::plain : m_old.brain.sources[parent].running;
        const std::string& id = m_old.brain.sources[node].id;
        const std::uint32_t place = namesChild(form) ? m_finder.childThatCanRun(m_old.like[parent], id) : 0;
        const bool isTest =
            form == Running::testAndChild && m_old.brain.nodes[parent].firstChild == withGuard(m_old.brain, node);
        if (place == nowhere)
            restart(parent, reason::noChild(id), guess(node));
        if (!change.empty() && (place != nowhere || isTest))
            restart(node, change, guess(node));
        else if (isTest && place != 0)
            restart(node, reason::outOfPlace, {});
        else if (change.empty() && hasNewRival(node))
            restart(node, reason::channelTaken, {});
    }

    // Whether its action shares a channel with one that it could run beside before.
    bool hasNewRival(std::uint32_t node) {
        if (m_old.brain.sources[node].running != Running::action)
            return false;
        const std::uint32_t before = actionOf(m_old.brain, m_old.brain.nodes[node]);
        const std::uint32_t now = actionOf(m_new.brain, m_new.brain.nodes[m_old.like[node]]);
        const auto [known, isNew] = m_hasNewRival.try_emplace(now, false);
        for (std::size_t other = 0; isNew && other < m_new.schema.actions.size(); ++other) {
            if ((m_new.schema.actionTraits[now].channels & m_new.schema.actionTraits[other].channels) == 0)
                continue;
            const int old = indexOfNamed(m_old.schema.actions, m_new.schema.actions[other].name);
            if (old >= 0 && (m_old.schema.actionTraits[before].channels & m_old.schema.actionTraits[old].channels) == 0)
                return known->second = true;
        }
        return known->second;
    }

    std::string lossOfMemory(std::uint32_t node, const std::string& change) const {
        const runtime::Node& old = m_old.brain.nodes[node];
        const std::span<const Memory> memory = m_old.brain.sources[node].memory;
        const std::uint32_t guard = withGuard(m_old.brain, node);
        const bool guardRemembers = guard != node && abortsLower(m_old.brain, m_old.brain.nodes[guard]);
        const std::uint32_t now = m_old.like[node];
        if (memory.empty() && !old.behaviour->bitForEachChild && !guardRemembers)
            return {};
        if (now == nowhere)
            return change;
        const NodeIdentity was = m_old.identity(node);
        const NodeIdentity is = m_new.identity(now);
        if (was.type != is.type || was.subject != is.subject || (!was.over->empty() && was.over != is.over) ||
            (was.action != is.action && findNamed(memory, "winding_down")))
            return change;
        bool holdsChildren = old.behaviour->bitForEachChild;
        for (const Memory& each : memory) {
            if (!findNamed(m_new.brain.sources[now].memory, each.name))
                return reason::nodeKeepsLess;
            holdsChildren = holdsChildren || each.kind == Memory::childIndex || each.kind == Memory::childState;
        }
        for (std::uint32_t i = 0; holdsChildren && i < old.childCount; ++i)
            if (const std::string& id = m_old.brain.sources[old.firstChild + i].id; m_finder.child(now, id) == nowhere)
                return reason::childGone(id);
        return guardRemembers && withGuard(m_new.brain, now) == now ? reason::nodeKeepsLess : "";
    }

    NodeFinder m_finder;
    Side m_old;
    Side m_new;
    bool m_hasTurns;
    std::map<std::uint32_t, bool> m_hasNewRival; // by action
    Renames m_renames;
    std::vector<PatchEffect> m_effects;
};

} // namespace

std::vector<PatchEffect> effectsOnNodes(BrainOfProgram before, BrainOfProgram after) {
    return NodeComparer(before, after).run();
}

} // namespace nerve::lab
