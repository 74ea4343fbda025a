#include "core/exchange/cdda/folder.h"

#include "core/base/file.h"
#include "core/base/path.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace nerve::cdda {
namespace {

namespace fs = std::filesystem;

class Walker {
public:
    explicit Walker(Report& report) : m_report(report) {}

    std::vector<std::string> run(const fs::path& root) {
        walk(root, false, 0);
        m_gameFiles.insert(m_gameFiles.end(), m_modFiles.begin(), m_modFiles.end());
        return std::move(m_gameFiles);
    }

private:
    void walk(const fs::path& folder, bool inMod, std::size_t depth) {
        if (depth > maxFolderDepth)
            return skip(folder, fmt::format("folders nest deeper than the limit of {}", maxFolderDepth));
        if (!isNew(folder))
            return;
        std::error_code failure;
        inMod = inMod || fs::exists(folder / "modinfo.json", failure);
        for (const fs::path& path : childrenOf(folder)) {
            const std::string name = lowerCase(utf8Of(path.filename()));
            // An earlier import may have put its project here.
            if (name.starts_with('.') || name.ends_with(".nerve.json"))
                continue;
            if (fs::is_directory(path, failure))
                walk(path, inMod, depth + 1);
            else if (name.ends_with(".json"))
                addFile(path, inMod);
        }
    }

    std::vector<fs::path> childrenOf(const fs::path& folder) {
        std::vector<fs::path> children;
        std::error_code failure;
        for (fs::directory_iterator next(folder, failure), end; !failure && next != end; next.increment(failure)) {
            if (++m_entries > maxFolderEntries)
                throw Refusal{{},
                              fmt::format("there are more files and folders than the limit of {}; import a part",
                                          maxFolderEntries)};
            children.push_back(next->path());
        }
        if (failure)
            skip(folder, failure.message());
        std::sort(children.begin(), children.end());
        return children;
    }

    void addFile(const fs::path& path, bool inMod) {
        std::error_code failure;
        // Reading a pipe could wait for ever.
        if (!fs::is_regular_file(path, failure))
            return skip(path, failure ? failure.message() : "it is not a plain file");
        if (!isNew(path))
            return;
        m_bytes += std::min<std::uintmax_t>(fs::file_size(path, failure), maxFileBytes);
        if (m_bytes > maxFolderBytes)
            throw Refusal{
                {},
                fmt::format("the JSON files together pass the limit of {} MiB; import a part", maxFolderBytes >> 20U)};
        (inMod ? m_modFiles : m_gameFiles).push_back(utf8Of(path));
    }

    // Links are followed, so there can be several ways to one thing, and loops.
    bool isNew(const fs::path& path) {
        std::error_code failure;
        const fs::path identity = fs::canonical(path, failure);
        return m_seen.insert((failure ? path : identity).native()).second;
    }

    void skip(const fs::path& path, const std::string& cause) { m_report.skipFile({.file = utf8Of(path)}, cause); }

    Report& m_report;
    std::set<fs::path::string_type> m_seen;
    std::vector<std::string> m_gameFiles;
    std::vector<std::string> m_modFiles;
    std::size_t m_entries = 0;
    std::uintmax_t m_bytes = 0;
};

} // namespace

std::vector<std::string> jsonFilesBelow(const std::string& folder, Report& report) {
    return Walker(report).run(pathOf(folder));
}

} // namespace nerve::cdda
