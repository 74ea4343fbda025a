// Makes one project of a file and those that it includes, and carries edits of that project back to the files.
#pragma once

#include "core/includes/source_files.h"

#include <map>

namespace nerve {

// Where a declaration is written: the file, and the position in that file's list.
struct Source {
    std::size_t file = 0;
    std::size_t index = 0;
};

struct Joined {
    // The main file's declarations come first. It has no includes, and every name is as it is known from outside.
    Project project;
    // By section, for each entry of the project's list. Declarations that became one have several.
    std::map<std::string, std::vector<std::vector<Source>>> sources;
};

// What the columns of problems in an included file's expressions count in.
enum class Columns { asWritten, asJoined };

// Clashes are reported, and both sides kept; there is always a value.
Checked<Joined> joinFiles(const std::vector<SourceFile>& files, Columns columns = Columns::asWritten);

// The files, by index, that must change so that they join to `edited` in place of `joined`. A new declaration goes to
// the main file. If `edited` has Origins::rewritten, those are the files.
std::map<std::size_t, Project> splitEdit(const std::vector<SourceFile>& files, const Joined& joined,
                                         const Project& edited);

// As loadProject(), with the included files joined. Fails if any of them cannot be.
Checked<Project> loadWholeProject(const std::string& path);
// Gives the files that must be written so that they join to `edit(whole)`.
Checked<std::vector<SourceFile>> editWholeProject(const std::string& path,
                                                  const std::function<Checked<Project>(const Project&)>& edit);

} // namespace nerve
