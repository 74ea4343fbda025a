// Keeps names apart that would meet in the one source file, or in a game that links it.
#pragma once

#include <string>
#include <string_view>

namespace nerve::sdk {

// Moves what a file has in unnamed namespaces into one called `name`, and opens that by a using-directive in each of
// the file's other functions. Lookup there goes as it did, and no later file can collide with those names or pick one
// up as an overload. Outside the functions' bodies, its uses of them are qualified.
std::string withOwnNamespace(std::string_view source, const std::string& name);

// Puts the namespace `nerve` inside an unnamed one. A game then sees only the C API, and an unoptimised object stays
// within the number of sections that Windows allows.
std::string withInternalLinkage(std::string_view source);

// Renames nlohmann_json's namespace and macros, so that another version may be in the same program or even in a
// precompiled header. Comments, and with them its notices, stay as they are.
std::string withPrivateJson(std::string_view source);

} // namespace nerve::sdk
