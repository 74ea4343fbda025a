// JSON values as CBOR (RFC 8949), with definite lengths and the tag that marks such data.
#pragma once

#include "core/base/json.h"

namespace nerve {

std::string writeCbor(const Json& value);
bool isCbor(std::string_view bytes);
// It reads the types that writeCbor() writes, with the limits of parseJson().
Checked<Json> parseCbor(std::string_view bytes);

} // namespace nerve
