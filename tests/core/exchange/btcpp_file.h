// Exported BehaviorTree.CPP files, read back: with another XML parser than the export's, and through the importer.
#pragma once

#include "core/sim/dry_run.h"

#include <map>

namespace nerve::test {

struct XmlElement {
    std::string tag;
    std::map<std::string, std::string> attributes;
    std::vector<XmlElement> children;
    std::string text;

    // Empty if it is missing.
    std::string operator[](const std::string& attribute) const;
    // The first at any depth with that tag and, if one is given, that ID. Throws if there is none.
    const XmlElement& find(const std::string& wantedTag, const std::string& id = {}) const;
    // As in "Sequence(a Repeat[num_cycles=2](b))", without descriptions.
    std::string outline() const;
};

// Throws unless it is well formed.
XmlElement parseXml(const std::string& text);

// Why BehaviorTree.CPP would refuse the file from a game that registers its model, as far as names, ports and numbers
// of children go. Empty if it would not.
std::string loadingProblem(const XmlElement& root);

// These throw if they fail.
Project importedFrom(const std::string& xml);
// As the `ticks` of `nerve dry-run --json`, on one line.
std::string ticksOf(const Project& project, const std::vector<sim::LeafScript>& leaves, int ticks);

} // namespace nerve::test
