#include "core/runtime/perception/space_index.h"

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

bool SpaceIndex::makeRoomFor(std::size_t slotCount) {
    if (!m_nodes.reserve(2 * slotCount) || !m_grid.makeRoomFor(slotCount))
        return false;
    while (m_nodes.size() < 2 * slotCount) {
        m_nodes.append({.parent = nowhere});
        m_nodes.append({.parent = std::exchange(m_spare, static_cast<std::uint32_t>(m_nodes.size()))});
    }
    return true;
}

// The grid costs by the population, so it must not be made for a turn in which one has moved.
void SpaceIndex::prepareForTick() {
    constexpr std::size_t fewestChanges = 16;
    if (std::exchange(m_changes, 0) >= std::max(fewestChanges, m_nodes.size() / 16) && m_root != nowhere)
        m_grid.rebuild(*this);
}

void SpaceIndex::clear() {
    m_grid.drop();
    m_root = m_spare = nowhere;
    for (std::uint32_t node = 0; node < m_nodes.size(); ++node)
        m_nodes[node].parent = isLeaf(node) ? nowhere : std::exchange(m_spare, node);
}

std::uint32_t SpaceIndex::sideOf(std::uint32_t leaf, std::uint32_t bit) const {
    if (bit < slotBits)
        return leaf >> bit & 1U;
    return Digits(m_nodes[leaf].box.low[(bit - slotBits) % 3]).at((bit - slotBits) / 3) ? 1 : 0;
}

std::uint32_t SpaceIndex::highestDifference(std::uint32_t leaf, std::uint32_t other) const {
    return std::max(static_cast<std::uint32_t>(std::bit_width(leaf ^ other)) - 1,
                    highestDifferenceOf(m_nodes[leaf].box, m_nodes[other].box));
}

void SpaceIndex::place(Population::Entry entry, const Box& box) {
    const std::uint32_t leaf = leafOf(entry.index);
    Node& node = m_nodes[leaf];
    ++m_changes;
    m_grid.drop();
    // Most steps change no bit of the key that a fork looks at.
    if (leaf == m_root ||
        (holds(leaf) && highestDifferenceOf(node.box, box) < std::max(1U, m_nodes[node.parent].bit))) {
        // While it is a point, the boxes above only grow: they stay within their forks' share of space.
        const bool isPoint = node.box.low == node.box.high && box.low == box.high;
        node.box = box;
        return isPoint ? widen(node.parent, box) : refit(node.parent);
    }
    remove(entry.index);
    node.box = box;
    node.children = std::bit_cast<std::array<std::uint32_t, 2>>(entry.entity);
    insert(leaf);
}

void SpaceIndex::insert(std::uint32_t leaf) {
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

void SpaceIndex::remove(std::uint32_t slot) {
    const std::uint32_t leaf = leafOf(slot);
    m_grid.drop();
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

void SpaceIndex::replace(std::uint32_t node, std::uint32_t successor) {
    const std::uint32_t parent = m_nodes[successor].parent = m_nodes[node].parent;
    (parent == nowhere ? m_root : m_nodes[parent].children[m_nodes[parent].children[0] == node ? 0 : 1]) = successor;
}

void SpaceIndex::widen(std::uint32_t fork, const Box& box) {
    for (; fork != nowhere; fork = m_nodes[fork].parent) {
        const Box before = m_nodes[fork].box;
        m_nodes[fork].box.include(box);
        if (m_nodes[fork].box == before)
            return;
    }
}

void SpaceIndex::refit(std::uint32_t fork) {
    for (; fork != nowhere; fork = m_nodes[fork].parent) {
        Box box = m_nodes[m_nodes[fork].children[0]].box;
        box.include(m_nodes[m_nodes[fork].children[1]].box);
        if (std::exchange(m_nodes[fork].box, box) == box)
            return;
    }
}

} // namespace nerve::runtime
