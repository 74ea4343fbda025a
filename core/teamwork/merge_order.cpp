#include "core/teamwork/merge_order.h"

#include <algorithm>
#include <array>

namespace nerve::teamwork {
namespace {

template <class Test>
Ids filtered(const Ids& ids, Test test) {
    Ids result;
    std::copy_if(ids.begin(), ids.end(), std::back_inserter(result), test);
    return result;
}

// All three hold the same ids. Each stretch that no entry has left is decided on its own.
MergedOrder mergePermutations(const Ids& base, const Ids& ours, const Ids& theirs) {
    std::unordered_map<std::string_view, std::size_t> positions;
    for (std::size_t i = 0; i < base.size(); ++i)
        positions.emplace(base[i], i);
    MergedOrder result;
    for (std::size_t i = 0, start = 0, furthest = 0; i < base.size(); ++i) {
        furthest = std::max({furthest, positions.at(ours[i]), positions.at(theirs[i])});
        if (furthest > i)
            continue;
        const auto agree = [&](const Ids& a, const Ids& b) { return std::equal(&a[start], &a[i] + 1, &b[start]); };
        const Ids& taken = agree(base, ours) ? theirs : ours;
        result.clashes = result.clashes || !(agree(base, ours) || agree(base, theirs) || agree(ours, theirs));
        result.ids.insert(result.ids.end(), &taken[start], &taken[i] + 1);
        start = i + 1;
    }
    return result;
}

// What one side has between two anchors. If it holds an entry that the other side removed, whatever that side put
// there takes the entry's place, as a decorator does that wraps it.
enum Stand { beforeRemoved, alone, afterRemoved };
using Gap = std::array<Ids, 3>;

// Gap i comes before anchor i. An entry stays behind the anchor that it follows, or at the end if it was there.
template <class Test>
std::vector<Gap> gapsOf(const Ids& side, const Ids& anchors, Test isKept) {
    std::unordered_map<std::string_view, std::size_t> gapAfter;
    for (std::size_t i = 0; i < anchors.size(); ++i)
        gapAfter.emplace(anchors[i], i + 1);
    std::vector<Gap> gaps(anchors.size() + 2);
    std::size_t at = 0;
    std::size_t passed = 0;
    Stand stand = alone;
    for (const std::string& id : side) {
        if (const auto anchor = gapAfter.find(id); anchor != gapAfter.end()) {
            at = ++passed == anchors.size() ? anchors.size() + 1 : anchor->second;
            stand = alone;
        } else if (isKept(id)) {
            gaps[at][stand].push_back(id);
        } else if (stand == alone) {
            gaps[at][beforeRemoved].swap(gaps[at][alone]);
            stand = afterRemoved;
        }
    }
    return gaps;
}

Ids weave(const Ids& anchors, const std::vector<Gap>& ours, const std::vector<Gap>& theirs) {
    Ids result;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        for (const Stand stand : {beforeRemoved, alone, afterRemoved}) {
            // By name, so that it does not matter who merges whom.
            const auto [first, second] = std::minmax(ours[i][stand], theirs[i][stand]);
            result.insert(result.end(), first.begin(), first.end());
            result.insert(result.end(), second.begin(), second.end());
        }
        if (i < anchors.size())
            result.push_back(anchors[i]);
    }
    return result;
}

// Of the entries that both sides have.
MergedOrder mergeShared(const Entries& base, const Ids& ours, const Ids& theirs) {
    if (ours == theirs)
        return {ours};
    const auto isOld = [&](const std::string& id) { return base.find(id) != nullptr; };
    const std::unordered_set<std::string_view> shared(ours.begin(), ours.end());
    MergedOrder old = mergePermutations(filtered(base.ids(), [&](const auto& id) { return shared.contains(id); }),
                                        filtered(ours, isOld), filtered(theirs, isOld));
    const auto always = [](const std::string&) { return true; };
    const std::vector<Gap> gaps = gapsOf(ours, old.ids, always);
    return {weave(old.ids, gaps, std::vector<Gap>(gaps.size())),
            old.clashes || gaps != gapsOf(theirs, old.ids, always)};
}

} // namespace

MergedOrder mergeOrder(const Entries& base, const Entries& ours, const Entries& theirs,
                       const std::unordered_set<std::string>& kept) {
    const auto isKept = [&](const std::string& id) { return kept.contains(id); };
    const auto isShared = [&](const std::string& id) { return isKept(id) && ours.find(id) && theirs.find(id); };
    const MergedOrder shared = mergeShared(base, filtered(ours.ids(), isShared), filtered(theirs.ids(), isShared));
    return {weave(shared.ids, gapsOf(ours.ids(), shared.ids, isKept), gapsOf(theirs.ids(), shared.ids, isKept)),
            shared.clashes};
}

} // namespace nerve::teamwork
