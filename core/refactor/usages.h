// Lists where names are declared and used.
#pragma once

#include "core/includes/mention.h"
#include "core/includes/source_files.h"

#include <set>

namespace nerve::refactor {

// A Mention that can be kept.
struct Usage {
    Referent referent;
    Place place; // in an expression, with the column and length of the name
    Use use = Use::reads;
    std::string text;
    std::string spelling;
    bool isInPreset = false; // in text that a preset supplies, which cannot be changed
};

// Every mention of every name, with those in the presets that the project uses last.
std::vector<Usage> usagesIn(const std::vector<SourceFile>& files);
// Of a project whose includes are joined.
std::vector<Usage> usagesIn(const Project& project);

// The referent with those that must keep the same name: insights and the attribute that they disclose, and a kind and
// the member by which `spawn` names it.
std::set<Referent> namesakesOf(const Project& project, const Referent& referent);

// What is declared at a place of the selection or of a problem.
Referent referentOf(const Place& place);
// The names that a user who has selected the place may mean, the likeliest first: the one at its field and column;
// then for a node what it names, and for anything else itself.
std::vector<Referent> referentsAt(const std::vector<Usage>& usages, const Place& place);

} // namespace nerve::refactor
