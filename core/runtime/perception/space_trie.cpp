#include "core/runtime/perception/space_trie.h"

namespace nerve::runtime {
namespace {

// A key is a string of bits: the three coordinates, written out in fixed point and interleaved, and below them the
// slot, which tells apart those at one place.
constexpr std::uint32_t slotBits = 32;
constexpr std::uint32_t fractionBits = 52;
constexpr std::uint32_t signLevel = 2048 + fractionBits;

// Bit k of the mantissa lies at the level `exponent + k`.
struct Digits {
    explicit Digits(double number) {
        const auto bits = std::bit_cast<std::uint64_t>(number);
        const auto biased = static_cast<std::uint32_t>(bits >> fractionBits) & 0x7FFU;
        constexpr std::uint64_t leadingOne = std::uint64_t{1} << fractionBits;
        negative = number < 0;
        exponent = std::max(biased, 1U);
        mantissa = (bits & (leadingOne - 1)) | (biased > 0 ? leadingOne : 0);
    }

    bool at(std::uint32_t level) const {
        return level == signLevel ? negative
                                  : level - exponent <= fractionBits && (mantissa >> (level - exponent) & 1U);
    }
    // The numbers must differ.
    std::uint32_t highestDifference(const Digits& other) const {
        if (negative != other.negative)
            return signLevel;
        if (exponent != other.exponent)
            return std::max(exponent, other.exponent) + fractionBits;
        return exponent + static_cast<std::uint32_t>(std::bit_width(mantissa ^ other.mantissa)) - 1;
    }

    bool negative;
    std::uint32_t exponent;
    std::uint64_t mantissa;
};

// 0 if their low corners are the same.
std::uint32_t highestDifferenceOf(const Box& one, const Box& other) {
    std::uint32_t bit = 0;
    for (std::uint32_t axis = 0; axis < 3; ++axis)
        if (const double a = one.low[axis], b = other.low[axis]; a != b)
            bit = std::max(bit, slotBits + 3 * Digits(a).highestDifference(Digits(b)) + axis);
    return bit;
}

} // namespace

bool SpaceTrie::makeRoomFor(std::size_t slotCount) {
    if (!m_nodes.reserve(2 * slotCount))
        return false;
    while (m_nodes.size() < 2 * slotCount) {
        m_nodes.append({.parent = nowhere});
        m_nodes.append({.parent = std::exchange(m_spare, static_cast<std::uint32_t>(m_nodes.size()))});
    }
    return true;
}

std::uint32_t SpaceTrie::sideOf(std::uint32_t leaf, std::uint32_t bit) const {
    if (bit < slotBits)
        return leaf >> bit & 1U;
    return Digits(m_nodes[leaf].box.low[(bit - slotBits) % 3]).at((bit - slotBits) / 3) ? 1 : 0;
}

std::uint32_t SpaceTrie::highestDifference(std::uint32_t leaf, std::uint32_t other) const {
    return std::max(static_cast<std::uint32_t>(std::bit_width(leaf ^ other)) - 1,
                    highestDifferenceOf(m_nodes[leaf].box, m_nodes[other].box));
}

void SpaceTrie::place(std::uint32_t slot, const Box& box) {
    const std::uint32_t leaf = leafOf(slot);
    Node& node = m_nodes[leaf];
    // Most steps change no bit of the key that a fork looks at.
    if (leaf == m_root ||
        (holds(leaf) && highestDifferenceOf(node.box, box) < std::max(1U, m_nodes[node.parent].bit))) {
        node.box = box;
        return refit(node.parent);
    }
    remove(slot);
    node.box = box;
    insert(leaf);
}

// Breadth first, so that one node need not wait for the last. It counts where it might branch, as who is near is hard
// to predict.
std::size_t SpaceTrie::find(const Reach& reach, std::uint32_t fromSlot, Slots& found) const {
    if (m_root == nowhere)
        return 0;
    constexpr std::size_t queueSize = 2 * mostFound;
    std::array<std::uint32_t, queueSize> forks;
    std::size_t count = 0;
    std::size_t tail = 0;
    const auto look = [&](std::uint32_t at) {
        const std::size_t isReached = reach.touches(m_nodes[at].box) ? 1 : 0;
        const std::size_t isEnd = isLeaf(at) ? 1 : 0;
        found[count] = at / 2;
        forks[tail % queueSize] = at;
        count += isReached & isEnd;
        tail += isReached & ~isEnd;
    };
    // On the way up, no step waits for a test. What is not on that way lies below one of its siblings.
    std::uint32_t at = fromSlot != nowhere && holds(leafOf(fromSlot)) ? leafOf(fromSlot) : m_root;
    for (look(at); at != m_root; at = m_nodes[at].parent) {
        if (count > mostFound || tail + 1 > queueSize)
            return mostFound + 1;
        const auto [left, right] = m_nodes[m_nodes[at].parent].children;
        look(left ^ right ^ at);
    }
    for (std::size_t head = 0; head < tail; ++head) {
        if (count > mostFound || tail + 2 - head > queueSize)
            return mostFound + 1;
        const auto [left, right] = m_nodes[forks[head % queueSize]].children;
        look(left);
        look(right);
    }
    return count;
}

void SpaceTrie::insert(std::uint32_t leaf) {
    if (m_root == nowhere) {
        m_root = leaf;
        return;
    }
    std::uint32_t sibling = m_root;
    while (!isLeaf(sibling))
        sibling = m_nodes[sibling].children[sideOf(leaf, m_nodes[sibling].bit)];
    const std::uint32_t bit = highestDifference(leaf, sibling);
    while (sibling != m_root && m_nodes[m_nodes[sibling].parent].bit < bit)
        sibling = m_nodes[sibling].parent;

    const std::uint32_t fork = std::exchange(m_spare, m_nodes[m_spare].parent);
    replace(sibling, fork);
    Node& node = m_nodes[fork];
    node.bit = bit;
    node.children = sideOf(leaf, bit) == 0 ? std::array{leaf, sibling} : std::array{sibling, leaf};
    node.box = m_nodes[leaf].box;
    node.box.include(m_nodes[sibling].box);
    m_nodes[leaf].parent = m_nodes[sibling].parent = fork;
    refit(node.parent);
}

void SpaceTrie::remove(std::uint32_t slot) {
    const std::uint32_t leaf = leafOf(slot);
    if (m_root == leaf)
        m_root = nowhere;
    const std::uint32_t fork = std::exchange(m_nodes[leaf].parent, nowhere);
    if (fork == nowhere)
        return;
    const std::uint32_t sibling = m_nodes[fork].children[m_nodes[fork].children[0] == leaf ? 1 : 0];
    replace(fork, sibling);
    m_nodes[fork].parent = std::exchange(m_spare, fork);
    refit(m_nodes[sibling].parent);
}

void SpaceTrie::replace(std::uint32_t node, std::uint32_t successor) {
    const std::uint32_t parent = m_nodes[successor].parent = m_nodes[node].parent;
    (parent == nowhere ? m_root : m_nodes[parent].children[m_nodes[parent].children[0] == node ? 0 : 1]) = successor;
}

void SpaceTrie::refit(std::uint32_t fork) {
    for (; fork != nowhere; fork = m_nodes[fork].parent) {
        Box box = m_nodes[m_nodes[fork].children[0]].box;
        box.include(m_nodes[m_nodes[fork].children[1]].box);
        if (std::exchange(m_nodes[fork].box, box) == box)
            return;
    }
}

} // namespace nerve::runtime
