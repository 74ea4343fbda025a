// Results go to standard output, and messages to standard error.
#pragma once

#include "core/base/json.h"
#include "core/base/path.h"

namespace nerve::cli {

// Prints them all, and gives whether there is no error among them.
bool report(Diagnostics diagnostics, const std::string& file = {});

// Those of one severity, each as {message, where}.
Json listOf(const Diagnostics& diagnostics, Severity severity);

void printJson(const Json& json);
// The first column is always aligned left.
enum class Alignment { left, right };
void printTable(const std::vector<std::vector<std::string>>& rows, Alignment alignment = Alignment::right);
// Users' text without the control characters that a terminal would obey.
std::string printable(std::string text);

// Reports and returns false if writing the output would destroy the input.
bool sparesInput(const std::string& output, const std::string& input);

// The same for any project.
bool sparesProjects(const std::string& output, std::string_view remedy = "write to another file");

} // namespace nerve::cli
