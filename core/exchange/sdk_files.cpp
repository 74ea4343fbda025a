#include "core/exchange/sdk_files.h"

#include "core/exchange/c_export.h"
#include "core/exchange/sdk_text.h"

#include <fmt/format.h>

namespace nerve {
namespace {

std::string joined(const char* const* pieces) {
    std::string text;
    for (; *pieces; ++pieces)
        text += *pieces;
    return text;
}

std::string readmeOf(const CodeNames& names) {
    return fmt::format(R"(<!-- Written by `nerve export --format sdk`. The next export replaces this file. -->

# Nerve in your game

| file | is |
|---|---|
| `nerve.h` | the API, in C99. It documents every call |
| `nerve.cpp` | the whole runtime. It contains JSON for Modern C++, whose MIT notice is at its top |
| `{0}.runtime.json` | the project's logic, for `nerve_program_load_file()`. Ship it with the game |
| `{0}.h` | the project's names, and `{0}_find_handles()` |

```sh
c++ -std=c++20 -O2 -c nerve.cpp
cc -I. -c game.c
c++ game.o nerve.o -o game
```

`-fno-exceptions` and `-fno-rtti` are fine. `-ffast-math` is refused for `nerve.cpp`, which also must stay out of unity builds.
For the live link to the editor, add `-DNERVE_LINK`, and on Windows link `ws2_32`. Its calls are in `nerve.h` too.
)",
                       names.prefix);
}

} // namespace

std::vector<SdkFile> sdkFilesOf(const CodeNames& names, const std::string& runtimeExport) {
    return {{"nerve.h", joined(sdkHeaderPieces)},
            {"nerve.cpp", joined(sdkSourcePieces)},
            {names.prefix + ".runtime.json", runtimeExport},
            {names.prefix + ".h", writeCHeader(names)},
            {"README.md", readmeOf(names)}};
}

} // namespace nerve
