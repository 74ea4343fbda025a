#include "core/includes/source_files.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/expr/syntax.h"

#include <algorithm>
#include <map>

namespace nerve {
namespace {

namespace fs = std::filesystem;

std::string realPath(const fs::path& path) {
    std::error_code failure;
    const fs::path whole = fs::absolute(path, failure);
    const fs::path real = fs::weakly_canonical(whole, failure);
    return utf8Of(failure ? whole.lexically_normal() : real);
}

std::string describeSpace(const std::string& space) {
    return space.empty() ? "without a namespace" : "as " + quote(space);
}

// Since a slip in a file's name is the likeliest cause.
std::string suggestNeighbour(const fs::path& missing) {
    constexpr std::size_t mostLookedAt = 2000;
    std::vector<std::string> names;
    std::error_code failure;
    for (fs::directory_iterator entry(missing.parent_path(), failure), end;
         !failure && entry != end && names.size() < mostLookedAt; entry.increment(failure))
        names.push_back(utf8Of(entry->path().filename()));
    std::sort(names.begin(), names.end());
    return suggest(utf8Of(missing.filename()), names);
}

class Gatherer {
public:
    explicit Gatherer(const FileReader& read) : m_read(read) {}

    Checked<std::vector<SourceFile>> run(SourceFile main) {
        add(std::move(main));
        return {std::move(m_files), std::move(m_diagnostics)};
    }

private:
    struct Mention {
        std::size_t file;
        std::size_t includer;
    };

    void add(SourceFile file) {
        const std::size_t index = m_files.size();
        m_mentions[file.path] = {index, m_open.empty() ? 0 : m_open.back()};
        const std::vector<Include> includes = file.project.includes;
        m_files.push_back(std::move(file));
        m_open.push_back(index);
        for (const Include& include : includes)
            if (!m_overLimit)
                follow(include);
        m_open.pop_back();
    }

    void refuse(const Include& include, const char* field, std::string message) {
        m_diagnostics.error({.section = "include", .item = include.file, .field = field, .file = includer().shown},
                            std::move(message));
    }

    const SourceFile& includer() const { return m_files[m_open.back()]; }

    void follow(const Include& include) {
        if (trim(include.file).empty() || include.file.find('\0') != std::string::npos)
            return refuse(include, "file", "an include needs the path of a project file");
        if (!include.as.empty() && !expr::isIdentifier(include.as + '_'))
            return refuse(include, "as",
                          quote(include.as) + " cannot start a name; use the letters a to z, digits and '_', "
                                              "starting with a letter");
        SourceFile file{includedPath(includer().path, include.file),
                        utf8Of((pathOf(includer().shown).parent_path() / pathOf(include.file)).lexically_normal()),
                        include.as};
        if (const auto known = m_mentions.find(file.path); known != m_mentions.end())
            return checkRepeat(include, known->second);
        if (!withinLimits(include, file.path))
            return;
        Checked<Project> read = m_read(file.path);
        std::error_code failure;
        if (!read && !fs::is_regular_file(pathOf(file.path), failure))
            return refuse(include, "file",
                          fs::exists(pathOf(file.path), failure)
                              ? file.shown + " is not a file"
                              : "there is no file " + file.shown + suggestNeighbour(pathOf(file.path)));
        read.diagnostics.setFile(file.shown);
        m_diagnostics.add(read.diagnostics);
        if (!read)
            return;
        file.project = std::move(*read);
        add(std::move(file));
    }

    bool withinLimits(const Include& include, const std::string& path) {
        std::error_code failure;
        const std::uintmax_t size = fs::file_size(pathOf(path), failure);
        m_bytes += failure ? 0 : size;
        std::string limit;
        if (++m_tried > maxIncludedFiles)
            limit = "the limit of " + std::to_string(maxIncludedFiles) + " included files is passed";
        else if (m_open.size() > maxIncludeDepth)
            limit = "includes nest deeper than the limit of " + std::to_string(maxIncludeDepth);
        else if (m_bytes > maxIncludedBytes)
            limit = "the included files together pass the limit of " + std::to_string(maxIncludedBytes >> 20U) + " MiB";
        m_overLimit = !limit.empty();
        if (m_overLimit)
            refuse(include, "file", limit);
        return !m_overLimit;
    }

    void checkRepeat(const Include& include, Mention first) {
        const SourceFile& file = m_files[first.file];
        if (auto open = std::find(m_open.begin(), m_open.end(), first.file); open != m_open.end()) {
            std::string cycle;
            for (; open != m_open.end(); ++open)
                cycle += m_files[*open].shown + " -> ";
            refuse(include, "file", "these files include each other in a cycle: " + cycle + file.shown);
        } else if (file.space != include.as) {
            refuse(include, "as",
                   m_files[first.includer].shown + " includes this file " + describeSpace(file.space) +
                       ", and a file has the same namespace everywhere");
        }
    }

    const FileReader& m_read;
    std::vector<SourceFile> m_files;
    std::map<std::string, Mention> m_mentions; // by path
    std::vector<std::size_t> m_open;           // each includes the next
    Diagnostics m_diagnostics;
    std::size_t m_tried = 0;
    std::uintmax_t m_bytes = 0;
    bool m_overLimit = false;
};

} // namespace

Checked<std::vector<SourceFile>> gatherFiles(Project main, const std::string& path, const std::string& shown,
                                             const FileReader& read) {
    return Gatherer(read).run({realPath(pathOf(path)), shown, {}, std::move(main)});
}

std::string includedPath(const std::string& includer, const std::string& file) {
    return realPath(pathOf(includer).parent_path() / pathOf(file));
}

} // namespace nerve
