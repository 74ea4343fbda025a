// The checkout's own files, which seeds are made of.
#pragma once

#include "core/project/project.h"
#include "tests/fuzz/target.h"

namespace nerve::fuzz {

template <class T>
T valueOf(Checked<T> checked) {
    require(checked.value.has_value(), "what comes from the checkout is valid", checked.diagnostics.errorText());
    return std::move(*checked);
}

// From the top of the checkout.
std::string sampleFile(const std::string& path);

// The examples, the templates, the samples of the format and what is in the folder NERVE_HARVEST, all without help and
// layout, which only cost time.
const std::vector<Project>& sampleProjects();
const Project& sampleProject(std::string_view name);
// Each of those once for each scenario, with only that one, if its line is that short. The long ones run too slowly.
std::vector<Project> sampleScenes(std::size_t longest);

std::string lineOf(const Project& project);
// Of the samples that have kinds.
Seeds sampleExports();
std::string exportOf(const Project& project);

} // namespace nerve::fuzz
