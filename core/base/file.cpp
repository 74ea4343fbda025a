#include "core/base/file.h"

#include "core/base/path.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace nerve {
namespace {

namespace fs = std::filesystem;

struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

File open(const fs::path& path, std::string_view mode) {
#ifdef _WIN32
    return File(_wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str()));
#else
    return File(std::fopen(path.c_str(), std::string(mode).c_str()));
#endif
}

bool reachDisk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0;
#endif
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

bool writeAll(std::FILE* file, std::string_view bytes) {
    return file && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

std::error_code replace(fs::path target, std::string_view bytes) {
    std::error_code ignored;
    const fs::file_status old = fs::status(target, ignored);
    if (fs::exists(old)) {
        // A pipe or a device must be written to, not replaced.
        if (!fs::is_regular_file(old))
            return writeAll(open(target, "wb").get(), bytes) ? std::error_code() : lastError();
        if (!open(target, "ab"))
            return lastError();
        if (fs::path behindLinks = fs::canonical(target, ignored); !behindLinks.empty())
            target = std::move(behindLinks);
    }
    fs::path temporary;
    File file;
    for (int attempt = 0; !file; ++attempt) {
        temporary = fs::path(target).concat(".saving" + std::to_string(attempt));
        file = open(temporary, "wbx");
        if (!file && errno != EEXIST)
            return lastError();
    }
    std::error_code error = writeAll(file.get(), bytes) && reachDisk(file.get()) ? std::error_code() : lastError();
    file.reset();
    if (!error && fs::exists(old))
        fs::permissions(temporary, old.permissions(), ignored);
    if (!error)
        fs::rename(temporary, target, error);
    if (error)
        fs::remove(temporary, ignored);
    return error;
}

} // namespace

Checked<std::string> readFile(const std::string& path, std::size_t mostBytes) {
    const File file = open(pathOf(path), "rb");
    std::string bytes;
    std::array<char, 16384> chunk{};
    while (file && !std::feof(file.get()) && !std::ferror(file.get())) {
        bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
        if (bytes.size() > mostBytes)
            return Checked<std::string>::failure({.file = path}, "the file is larger than the limit of " +
                                                                     std::to_string(mostBytes >> 20U) + " MiB");
    }
    if (!file || std::ferror(file.get())) {
        const std::string cause = lastError().message();
        return Checked<std::string>::failure({.file = path}, "cannot read the file: " + cause);
    }
    return {std::move(bytes)};
}

Diagnostics writeFile(const std::string& path, std::string_view bytes) {
    Diagnostics diagnostics;
    if (const std::error_code error = replace(pathOf(path), bytes))
        diagnostics.error({.file = path}, "cannot write the file: " + error.message());
    return diagnostics;
}

} // namespace nerve
